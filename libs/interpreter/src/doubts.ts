import { peekLine } from './characters';
import { type Draft, lacksLiteral, lineOf } from './draft';
import { faultIn, toFillIn } from './faults';
import type { CommandCall, Offer } from './interpretation';
import {
  hasPredicate,
  isCapitalised,
  mayBeTerseText,
  mayBeNoteText,
  startsWithLittleWord,
  startsWithPredicate,
  startsWithSubject,
} from './mentions/sentences';
import { type Catalogue, FILE, isDangerous } from './names/catalogue';
import { findName } from './names/find-name';

/** A flag inside a command's text, also one whose two hyphens an editor has made into a dash. */
const FLAG_IN_TEXT = /(?<=\s|\[)(?:--\p{L}[\w-]*|[–—]\p{L}[\w-]{0,40}$|-[a-z]$)/u;

/** `help`, `tweet "Hello"`, `reply to 4021 thanks`, or words with a closing tag after them. */
const NOT_ONLY_TEXT =
  /^help$|^[\w@-]{1,40}:?[ =]["“'].*["”']$|^\w{1,40}=["“'{]|^(?:reply |to ){1,2}\d|<\/\w{1,40}>$|-->$/;

const ABOUT_FILES = /^(?:access|permissions?|errors?|operations?|failed|succeeded|completed?|with|in|on)$/;

/** Text that is the end of a sentence, such as "… next, once I have the data." */
const ENDS_SENTENCE = /^\p{Ll}+,? .*\p{L}\.$/u;

export const CUT_OFF = 'That looks cut off. Send it whole.';
const WHICH_TEXT = 'It is not clear which part is the text. Put that in quotes.';
export const NOT_SURE = 'It is not clear that this was meant to run now. If it was, send it by itself.';
export const READS_AS_PROSE = 'That reads like a sentence. If it is a command, put its text in quotes.';

/**
 * If there is any reason to doubt a command, gives the offer to show instead of running it: the reason, and lines to
 * send.
 */
export function doubtAbout(catalogue: Catalogue, draft: Draft): Offer | undefined {
  const drafts = [draft, ...(draft.stages ?? [])];
  const fault = drafts.map((one) => faultIn(catalogue, one)).find(Boolean);
  if (fault) return fault;
  const doubtAboutOne = (one: Draft) =>
    doubtAboutAny(one) ?? (isDangerous(one.spec) ? doubtAboutDangerous(catalogue, one) : undefined);
  const reason = (draft.command.pipe && doubtAboutPipe(drafts)) ?? drafts.map(doubtAboutOne).find(Boolean);
  const asPipe = redirectAsPipe(catalogue, draft);
  if (asPipe) {
    return {
      reason: reason ?? 'The > could be part of the text. To save the reply, use a pipe.',
      lines: [asPipe],
    };
  }
  return reason === undefined ? undefined : offerOf(draft, reason);
}

/** Gives the line to send, or the form if a literal text is missing from it. */
export function offerOf(draft: Draft, reason: string): Offer {
  return lacksLiteral(draft) ? toFillIn(reason, draft, []) : { reason, lines: [lineOf(draft)] };
}

/** `twitter post "tea" > coffee` could publish half of what was meant. Gives the line that leaves no doubt. */
function redirectAsPipe({ files }: Catalogue, draft: Draft): string | undefined {
  const fileWrite = draft.command.pipe && files?.exact('write')?.items[0];
  const { command, spec } = draft;
  const { to, into = [] } = command.pipe ?? {};
  if (!to || !fileWrite || into.length > 0 || !command.text || !spec.oncePerDay) return undefined;
  const flags: CommandCall['flags'] = to.append ? { append: 'true' } : {};
  const write = { ...command, environment: FILE, action: 'write', text: to.path, flags, pipe: undefined };
  const pipe = { ...command.pipe, into: [write], to: undefined };
  return lineOf({
    command: { ...command, pipe },
    spec,
    stages: [{ ...draft, command: write, spec: fileWrite.spec }],
  });
}

function doubtAboutPipe(drafts: Draft[]): string | undefined {
  if (drafts.some(({ args }) => args.cutOff)) return CUT_OFF;
  const isGuess = drafts.some(({ command }) => command.corrected || isCapitalised(command.typed));
  return isGuess ? 'A line with a pipe or a redirect never runs on a guess.' : undefined;
}

function doubtAboutAny({ command, spec, naming, args }: Draft): string | undefined {
  if (naming.doubt) return naming.doubt;
  if (args.unclear) return WHICH_TEXT;
  if (startsWithPredicate(args.afterQuotes ?? '')) return READS_AS_PROSE;
  const isStatement = !args.values[0]?.quotes && startsWithPredicate(command.text);
  const mayBeText = spec.effect === 'write' ? mayBeNoteText : mayBeTerseText;
  return isStatement && (isDangerous(spec) || !mayBeText(command.text)) ? READS_AS_PROSE : undefined;
}

function doubtAboutDangerous(catalogue: Catalogue, { command, spec, args }: Draft): string | undefined {
  const name = `${command.environment} ${command.action}`;
  if (args.cutOff) return CUT_OFF;
  if (args.ignored.length > 0) return `${name} does not take --${args.ignored[0]}.`;
  if (args.stray || args.afterQuotes) return `There are more words than ${name} takes.`;
  if (command.corrected) return `That looks like ${name}, which never runs on a guess.`;

  const rest = args.flags.get(spec.text?.rest ?? '');
  if (rest && !rest.quotes && speaksOfFiles(command.text, rest.text)) return READS_AS_PROSE;

  const last = args.values.at(-1);
  const kind = spec.text?.kind ?? 'prose';
  if (!last || last.quotes || kind === 'verbatim') return undefined;
  if (isCapitalised(command.typed) || (kind === 'word' && last.text.endsWith('?'))) return READS_AS_PROSE;
  if (kind === 'unparsed') return undefined;
  const flag = FLAG_IN_TEXT.exec(last.text)?.[0];
  if (flag) return `${name} does not take ${flag}. If it is part of the text, put that in quotes.`;
  const isAboutIt = kind === 'prose' && startsWithSubject(last.text) && hasPredicate(last.text);
  return isAboutIt || NOT_ONLY_TEXT.test(last.text) || mayBeChain(catalogue, last.text)
    ? WHICH_TEXT
    : undefined;
}

/** "file write access is denied": a plain word stands where the path would, and a sentence goes on from it. */
function speaksOfFiles(path: string, text: string): boolean {
  if (!text.includes('\n') && (startsWithPredicate(text) || ENDS_SENTENCE.test(text))) return true;
  const words = `${path} ${peekLine(text, 0)}`;
  return (
    /^\p{L}+$/u.test(path) && (hasPredicate(words) || startsWithLittleWord(path) || ABOUT_FILES.test(path))
  );
}

/** `hello && twiter home`, `hello; sleep 5`: what follows is no valid command, but is hardly text. */
function mayBeChain(catalogue: Catalogue, text: string): boolean {
  return [...peekLine(text, 0).matchAll(/(&&|;) ?([^&;]+)/g)].some(([, mark, rest = '']) => {
    const naming = findName(catalogue, rest, 0);
    const action = naming?.certainty === 'guess' && !naming.doubt && naming.actions[0];
    if (!action) return false;
    if (!naming.missing) return true;
    return action === catalogue.shell && (mark === '&&' || /^\w+ (?:-|\d+$)/.test(rest));
  });
}
