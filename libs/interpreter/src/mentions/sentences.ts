import { wordSet } from '../characters';

/** Verbs that also open questions. */
const AUXILIARIES = wordSet(
  'is are was were has have had does did will would can could should may might must',
);
/** Verbs that say something about a command, when they follow its name. */
const VERBS = wordSet(`
  isn't aren't wasn't weren't hasn't doesn't didn't won't wouldn't can't cannot couldn't shouldn't seems seemed
  seem looks looked sounds appears works worked fails failed returns returned shows showed gives gave lets allows
  takes needs requires means says said keeps publishes sends deletes removes creates lists runs executes exists
  saves fetches retrieves displays accepts expects succeeded errored
`);
/** How a command turned out. These verbs begin many an ordinary text too, so it takes the whole phrase. */
const OUTCOME =
  /^(?:timed out|went through|took too long|(?:sent|posted|saved)(?=[.!]?$)|(?:finished|completed|ran) (?:with|without|successfully|fine))\b/;
const SUBJECTS = wordSet('results result output limit limits length syntax command commands feature tool');
/** What follows "is" in a sentence that says what a command is. */
const DEFINING = wordSet('not how what where for used broken down command way tool');
const QUESTION_WORDS = wordSet("what what's why how who whom whose when where which");
const LITTLE_WORDS = wordSet(
  "i i'm i'll me my we you your it it's this that the a an of for to up out and but or",
);

export const VERB_AND_OBJECT = /^[a-z]+s (?:an?|the|your) /;

export const wordsOf = (text: string): string[] =>
  text
    .slice(0, 400)
    .toLowerCase()
    .replaceAll('’', "'")
    .match(/[\p{L}\p{N}'_]+/gu) ?? [];

function isPredicate(word: string): boolean {
  const lower = word.toLowerCase().replace('’', "'");
  return AUXILIARIES.has(lower) || VERBS.has(lower);
}

export function isQuestion(text: string): boolean {
  return text.endsWith('?') || QUESTION_WORDS.has(wordsOf(text)[0] ?? '');
}

export function endsAsStatement(text: string): boolean {
  return /[\p{L}\p{N})"”][.!:]$/u.test(text.slice(-3));
}

/** "… is how I would do it": the words go on to speak of whatever came before them. */
export function startsWithPredicate(text: string): boolean {
  const [first = ''] =
    /^(?:(?:command|action|tool|just|only|also|always|never|still) )?(\S+)/.exec(text)?.slice(1) ?? [];
  const isVerb = /^\p{Ll}/u.test(first) && isPredicate(first.replace(/[.,!]$/, ''));
  return (isVerb || OUTCOME.test(text)) && !text.endsWith('?');
}

/** "… results were thin": with the words before them, these make a statement. */
export function hasPredicate(text: string): boolean {
  return !isQuestion(text) && wordsOf(text).slice(0, 6).some(isPredicate);
}

/** "… me understand", "… the door": after a word such as `help` or `open`, this is ordinary speech. */
export function startsWithLittleWord(text: string): boolean {
  return LITTLE_WORDS.has(wordsOf(text)[0] ?? '');
}

/** "… me yesterday", "… syntax differs by engine": more than the bare terms that one would search for. */
export function isWordy(text: string): boolean {
  const words = wordsOf(text);
  return !isQuestion(text) && (words.length > 3 || words.some((word) => LITTLE_WORDS.has(word)));
}

/** "… results look thin": the name before these words is only a part of their subject. */
export function startsWithSubject(text: string): boolean {
  return SUBJECTS.has(wordsOf(text)[0] ?? '');
}

/**
 * Whether words that begin with a verb can still be a command's text, as "is the sea salty" and "must buy milk" can.
 */
export function mayBeTerseText(text: string): boolean {
  const [first = '', second = '', ...rest] = wordsOf(text);
  if (AUXILIARIES.has(first) && ['you', 'i', 'we'].includes(second)) return true;
  if (endsAsStatement(text) || !AUXILIARIES.has(first) || first === 'would') return false;
  return (
    !['is', 'was'].includes(first) || (rest.length > 0 && !DEFINING.has(second) && !DEFINING.has(rest[0]!))
  );
}

/**
 * A note often has no subject, as in "looks like rain". But "saves a note", and a whole sentence, describe the
 * command.
 */
export function mayBeNoteText(text: string): boolean {
  if (mayBeTerseText(text)) return true;
  const [first = '', ...rest] = wordsOf(text);
  const defines = VERB_AND_OBJECT.test(text) || rest.slice(0, 2).some((word) => DEFINING.has(word));
  return !endsAsStatement(text) && !defines && first !== 'would';
}

export function isCapitalised(text: string): boolean {
  return /^\p{Lu}/u.test(text);
}

/** "Twitter", but neither "twitter" nor "TWITTER". */
export function isSentenceCase(text: string): boolean {
  return /^\p{Lu}\p{Ll}/u.test(text);
}
