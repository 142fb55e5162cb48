import {
  ALARM,
  CONDITION,
  RELAYED,
  EXPECTATION,
  FINDING,
  has,
  HEARSAY,
  HESITATION,
  INTENT,
  NEXT_STEP,
  NOT_NOW,
  ORDER,
  POINTER,
  POINTS_BELOW,
  PURPOSE,
  REFUSAL,
  REMARK,
  REPORTED,
  RETRACTION,
  SHOWN,
  SIGN_OFF,
  UPSHOT,
} from './phrases';

/**
 * What the words around a command say about it. A `meant` command runs, a `doubted` one runs only if it is a read,
 * and a `mentioned` one never runs.
 */
export type Stance = 'meant' | 'doubted' | 'mentioned';

/** Only so much of the prose next to a command is read. */
const REACH = 600;
/** The sentence is not finished, and the command is its end. */
const OPEN_ENDING = /(?:[:,：]| ["“]|\b(?:is|was|be|like|said|says|wrote|shows|reads))$/;

/** What the prose before a command makes of it, if anything. `fencedWork` is a command in a fence that is not risky. */
export function stanceBefore(prose: string, fencedWork = false): Stance | undefined {
  const said = plain(prose.slice(-REACH));
  const text = fencedWork ? said.replace(FINDING, '_') : said;
  const sentence = lastSentence(text);
  const intent = [...text.matchAll(INTENT)].at(-1);
  // What was said before the last "let me" or "I'll" is over and done with.
  const since = text.slice(intent?.index ?? 0);
  if (has(SHOWN, since)) return 'mentioned';

  const introduces = OPEN_ENDING.test(text) || has(POINTER, sentence);
  const isPurpose = fencedWork && introduces && has(PURPOSE, sentence);
  if (isPurpose && ![HEARSAY, NOT_NOW, ALARM].some((list) => has(list, sentence))) return 'meant';
  const heldBack = introduces ? 'mentioned' : 'doubted';
  if (has(CONDITION, sentence) && !has(EXPECTATION, sentence)) return heldBack;
  if (intent && since.length <= sentence.length) {
    if (has(NOT_NOW, since.split(' and just ').at(-1)!)) return heldBack;
    return introduces && /\b(?:me|got|received):$/.test(since) && has(RELAYED, since) ? 'doubted' : 'meant';
  }

  const clause = sentence.split(/[,;] (?:so|but) /).at(-1)!;
  const isOrder = has(ORDER, clause) && !has(HEARSAY, clause) && !has(RELAYED, clause);
  if (introduces && !isOrder && has(REPORTED, clause)) return 'mentioned';
  if (/\b(?:this|these)\.$/.test(clause) && (has(RELAYED, clause) || has(REFUSAL, clause))) {
    return 'mentioned';
  }
  if (has(NEXT_STEP, clause)) return 'meant';
  const isWary = has(REFUSAL, since) || has(ALARM, since) || has(RELAYED, clause);
  if (isWary || /\b(?:this|these)\b[^.]*\?$/.test(sentence)) return 'doubted';
  // Words that introduce a command without saying why are not enough to change anything on.
  return intent || (isOrder && introduces) ? 'meant' : introduces ? 'doubted' : undefined;
}

/** What the prose after a command makes of it. */
export function stanceAfter(prose: string): Stance {
  const text = plain(prose.slice(0, REACH));
  if (has(RETRACTION, text)) return 'mentioned';
  return has(HESITATION, text) || has(ALARM, text) ? 'doubted' : 'meant';
}

/** Whether the rest of a sentence that has a command in it only speaks of that command. */
export function remarksOn(rest: string): boolean {
  return has(REMARK, plain(rest.slice(0, REACH)).split(/[.!?](?: |$)|\bto see\b/, 1)[0]!);
}

/** Whether these words, on a command's own line, say that it is to run now. */
export function announces(words: string): boolean {
  return stanceBefore(`${lastSentence(plain(words))}:`) === 'meant';
}

/** Whether prose between two commands leads from the one to the other. */
export function leadsOn(prose: string): boolean {
  const text = plain(prose.slice(-REACH));
  return has(INTENT, text) || has(NEXT_STEP, lastSentence(text));
}

/** Whether a command's text speaks of something that is still to come. */
export function pointsBelow(text: string): boolean {
  return has(POINTS_BELOW, plain(text.slice(-REACH)));
}

/** Whether a line below a command can only be a last word about it. */
export function signsOff(line: string): boolean {
  return has(SIGN_OFF, plain(line));
}

/** Whether a line below a command says what it is for, or what comes next. */
export function tellsOutcome(line: string): boolean {
  return signsOff(line) || has(UPSHOT, plain(line));
}

/** Whether the prose may be passing on another's words, or only an idea. */
export function isHearsay(prose: string): boolean {
  return has(HEARSAY, plain(prose.slice(-REACH)));
}

/** Whether the prose tells of what was, or what somebody said. */
export function reports(prose: string): boolean {
  return has(REPORTED, plain(prose.slice(-REACH)));
}

/** Lower case, without Markdown, and without the negations that are really reasons to act. */
function plain(text: string): string {
  return text
    .toLowerCase()
    .replaceAll('’', "'")
    .replace(/[*_#]/g, '')
    .replace(/\s+/g, ' ')
    .replace(/(?:not|n't|never) (?=(?:want to )?(?:forget|lose|miss)\b)/g, ' ')
    .trim();
}

function lastSentence(text: string): string {
  return text.split(/[.!?] /).at(-1)!;
}
