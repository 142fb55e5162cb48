import { peekLine } from '../characters';
import { type Draft, lacksFlags } from '../draft';
import { HELP } from '../names/catalogue';
import { looksLikeAddress } from '../names/addresses';
import {
  endsAsStatement,
  hasPredicate,
  isQuestion,
  isSentenceCase,
  isWordy,
  startsWithLittleWord,
  startsWithPredicate,
  startsWithSubject,
  VERB_AND_OBJECT,
} from './sentences';

/** `Meme: "The Scarecrow"` heads a paragraph. */
const LABEL = /^\p{Lu}[\p{L} ]*(?::| [-–—] )/u;
/** So does "Shell Run Report". */
const TITLE = /^\p{Lu}\p{Ll}+ \p{Lu}\p{Ll}+ \p{Lu}\p{Ll}/u;
const IDENTIFIER = /[\d@/_$<]|\w\.\w/;

/** Whether a line that begins like a command is a sentence, such as "Search results were thin." */
export function isSpeech(draft: Draft): boolean {
  const { command, spec, naming, args } = draft;
  // "File write errors are rare", "File list".
  const isAboutFiles =
    naming.actions[0]?.isOnFiles && !args.values[0]?.quotes && !/\w[./]\w/.test(command.text);
  if (isAboutFiles && isSentenceCase(command.typed)) return true;
  if (args.flags.size > 0) return false;
  // "Home | About", "Help > Settings".
  if (args.signs && !command.text && (naming.missing === 'environment' || isSentenceCase(command.typed))) {
    return true;
  }
  if (naming.missing && LABEL.test(command.typed)) return true;
  if (args.values[0]?.quotes) return startsWithPredicate(args.stray);
  if (spec.effect === 'write' && TITLE.test(command.typed)) return true;
  const words = `${peekLine(command.text, 0)} ${peekLine(args.stray, 0)}`.trim();
  const isHeading = words !== '' && !/\p{Ll}/u.test(command.typed.slice(0, 400)) && /^[A-Z ]+:?$/.test(words);
  const capital = isSentenceCase(command.typed) || isHeading;
  const isGuess = naming.certainty === 'guess';

  if (isGuess && capital && (hasPredicate(words) || endsAsStatement(command.typed))) return true;
  if (!words && capital && spec.name !== HELP && command.typed.endsWith('.')) return true;
  if (!words) {
    return (
      naming.missing === 'environment' &&
      spec.text !== undefined &&
      (!spec.text.optional || spec.effect !== 'read')
    );
  }
  if (spec.name === HELP) return isSpeechAfterHelp(words, capital);
  return (naming.missing ? isSpeechAfterOneName : isSpeechAfterBothNames)(draft, words, capital);
}

function isSpeechAfterBothNames(draft: Draft, words: string, capital: boolean): boolean {
  const { command, spec, args } = draft;
  const kind = spec.text && (spec.text.kind ?? 'prose');
  // Words in place of required flags are most likely their values.
  if (kind === undefined && (lacksFlags(draft) || spec.otherFlags)) {
    return capital || startsWithPredicate(words);
  }
  if (kind === undefined || !command.text) {
    return !/^[>|]/.test(words) && (/\s/.test(words) || startsWithPredicate(words));
  }
  if (kind === 'word' || kind === 'url') {
    const isName =
      IDENTIFIER.test(command.text) ||
      (!args.stray &&
        !startsWithPredicate(words) &&
        !(capital && spec.effect === 'read' && !spec.name.includes('_')));
    return !isName || hasPredicate(args.stray);
  }
  if (kind === 'verbatim') return capital && (startsWithPredicate(words) || /\p{L}[.!]$/u.test(words));
  if (spec.text?.optional && startsWithPredicate(words)) return true;
  // A risky one is offered instead, in case it was meant.
  if (!capital || spec.effect === 'risky') return false;
  // "Exo create_note" is no English, as "Twitter search" is, so it takes more to make a sentence of it.
  if (spec.name.includes('_')) {
    return (
      startsWithPredicate(words) ||
      VERB_AND_OBJECT.test(words) ||
      (/^\p{Ll}/u.test(words) && endsAsStatement(words))
    );
  }
  return isWordy(words) || hasPredicate(words) || endsAsStatement(words) || startsWithSubject(words);
}

function isSpeechAfterHelp(words: string, capital: boolean): boolean {
  if (/^search\s/.test(words)) return capital && endsAsStatement(words);
  return (
    /\s/.test(words) || startsWithLittleWord(words) || startsWithPredicate(words) || /[.!?]$/.test(words)
  );
}

/**
 * With the environment or the action missing, a single ordinary word is the only sign of a command, so little else
 * makes it speech.
 */
function isSpeechAfterOneName(
  { command, spec, naming, args }: Draft,
  words: string,
  capital: boolean,
): boolean {
  const kind = spec.text && (spec.text.kind ?? 'prose');
  // `user_lookup` is no ordinary word.
  if (kind && kind !== 'verbatim' && /^[a-z]+_\w/.test(command.typed)) return startsWithPredicate(words);
  if (kind === 'url') return !looksLikeAddress(command.text) || hasPredicate(args.stray);
  if (kind === 'word') {
    const isPath = command.text.includes('/') || looksLikeAddress(command.text);
    return !IDENTIFIER.test(command.text) || isPath || args.stray !== '';
  }
  if (kind === 'verbatim') {
    const rest = words.replace(/^\S+\s*/, '');
    return capital || (!/[-/|>"'=]/.test(rest) && (startsWithLittleWord(rest) || hasPredicate(rest)));
  }
  if (kind === undefined || capital || hasPredicate(words) || startsWithSubject(words)) return true;
  if (naming.missing === 'action') return /\p{L}\.$|^(?:and|or|but|of) /u.test(words);
  if (spec.effect === 'risky') return startsWithLittleWord(words);
  return spec.effect !== 'read' || !isQuestion(words) || startsWithLittleWord(words);
}
