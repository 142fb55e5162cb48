import type { Draft } from '../draft';
import { HELP } from '../names/catalogue';
import {
  endsAsStatement,
  hasPredicate,
  isQuestion,
  startsWithLittleWord,
  startsWithPredicate,
} from './sentences';

const IDENTIFIER = /[\d@/_$<]|\w\.\w/;

export const isCapitalised = (text: string): boolean => /^\p{Lu}/u.test(text);

/** Whether a line that begins like a command is a sentence, such as "Search results were thin." */
export function isSpeech(draft: Draft): boolean {
  const { command, spec, naming, args } = draft;
  const [first] = args.values;
  const words = first?.quotes ? args.stray : `${command.text} ${args.stray}`.trim().split('\n', 1)[0]!;
  if (!words || args.flags.size > 0) return false;

  const kind = spec.text && (spec.text.kind ?? 'prose');
  const isSentenceCase = /^\p{Lu}\p{Ll}/u.test(command.typed);
  if (spec.name === HELP && !first?.quotes) return isSpeechAfterHelp(words, isSentenceCase);
  if (first?.quotes) return startsWithPredicate(words);
  if (naming.missing) return isSpeechAfterOneName(draft, words, isSentenceCase);
  if (naming.certainty === 'guess' && (hasPredicate(words) || endsAsStatement(words)) && isSentenceCase)
    return true;

  if (kind === undefined) return !/^[>|]/.test(words) && (/\s/.test(words) || startsWithPredicate(words));
  if (kind === 'word' || kind === 'url') {
    const isName = IDENTIFIER.test(command.text) || (!args.stray && !startsWithPredicate(words));
    return !isName || hasPredicate(args.stray);
  }
  if (kind === 'verbatim') return isSentenceCase && (startsWithPredicate(words) || /\p{L}[.!]$/u.test(words));
  // A risky one is offered instead, in case it was meant.
  if (isSentenceCase && spec.effect !== 'risky') return hasPredicate(words) || endsAsStatement(words);
  return Boolean(spec.text?.optional) && startsWithPredicate(words);
}

function isSpeechAfterHelp(words: string, isSentenceCase: boolean): boolean {
  if (/^search\s/.test(words)) return isSentenceCase && endsAsStatement(words);
  return (
    /\s/.test(words) || startsWithLittleWord(words) || startsWithPredicate(words) || /[.!?]$/.test(words)
  );
}

/** With half of the name missing, one ordinary word is all that speaks for a command. */
function isSpeechAfterOneName(
  { command, spec, naming, args }: Draft,
  words: string,
  isSentenceCase: boolean,
): boolean {
  const kind = spec.text && (spec.text.kind ?? 'prose');
  if (kind === 'word' || kind === 'url') {
    return (
      !IDENTIFIER.test(command.text) || (args.stray !== '' && kind === 'word') || hasPredicate(args.stray)
    );
  }
  if (kind === 'verbatim') {
    const rest = words.replace(/^\S+\s*/, '');
    return isSentenceCase || (!/[-/|>"'=]/.test(rest) && (startsWithLittleWord(rest) || hasPredicate(rest)));
  }
  if (kind === undefined || isSentenceCase || hasPredicate(words)) return true;
  if (naming.missing === 'action') return /\p{L}\.$/u.test(words);
  const isPlainName = !/^\w+_\w/.test(command.typed);
  const isAsked = spec.effect === 'read' && isQuestion(words) && !startsWithLittleWord(words);
  return isPlainName && !isAsked && (spec.effect !== 'risky' || startsWithLittleWord(words));
}
