import {
  CONDITION,
  has,
  HESITATION,
  INTENT,
  NEXT_STEP,
  NOT_NOW,
  POINTER,
  REFUSAL,
  REPORTED,
  RETRACTION,
  SHOWN,
} from './phrases';

/** How far the words around a command hold it back. A `doubted` one runs only if it is not dangerous. */
export type Stance = 'meant' | 'doubted' | 'mentioned';

/** Only so much of the prose next to a command is read. */
const REACH = 600;

/** What the prose before a command makes of it, if anything. */
export function stanceBefore(prose: string): Stance | undefined {
  const text = plain(prose.slice(-REACH));
  const sentence = lastSentence(text);
  const intent = [...text.matchAll(INTENT)].at(-1);
  // What was said before the last "let me" or "I'll" is over and done with.
  const since = text.slice(intent?.index ?? 0);
  if (has(SHOWN, since)) return 'mentioned';

  const announced = text.endsWith(':') || has(POINTER, sentence);
  const introduces = announced || !/[.!?…)]$/.test(text) || /\b(?:this|these)[.?]$/.test(text);
  if (has(CONDITION, sentence)) return introduces ? 'mentioned' : 'doubted';
  if (intent && since.length <= sentence.length) {
    if (!has(NOT_NOW, since)) return 'meant';
    return introduces ? 'mentioned' : 'doubted';
  }

  const clause = sentence.split(/[,;] (?:so|but) /).at(-1)!;
  if (introduces && has(REPORTED, clause)) return 'mentioned';
  if (has(NEXT_STEP, clause)) return 'meant';
  // Words that introduce a command without saying why are not enough to publish or delete on.
  if (has(REFUSAL, since) || (announced && !intent)) return 'doubted';
  return intent && 'meant';
}

/** What the prose after a command makes of it. */
export function stanceAfter(prose: string): Stance {
  const text = plain(prose.slice(0, REACH));
  if (has(RETRACTION, text)) return 'mentioned';
  return has(HESITATION, text) ? 'doubted' : 'meant';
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

/** Whether the prose tells of what was, or what somebody said. */
export function reports(prose: string): boolean {
  return has(REPORTED, plain(prose.slice(-REACH)));
}

function plain(text: string): string {
  return text.toLowerCase().replaceAll('’', "'").replace(/[*_#]/g, '').replace(/\s+/g, ' ').trim();
}

function lastSentence(text: string): string {
  return text.split(/[.!?] /).at(-1)!;
}
