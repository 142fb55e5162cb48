import { wordSet } from '../characters';
import type { Value } from './value';

/** Brackets that touch a word are code, as in `rows[id]` and `Promise<User>`. */
const BRACKETED =
  /(?<![a-z\d])(?:<[a-z][\w .'-]{0,60}>|\[[a-z][\w .'-]{0,60}\](?!\()|(?<!\$)\{\{? ?[a-z][\w .'-]{0,60}\}\}?)/gi;
const SHOUTED = /^@?(?:(?:YOUR|INSERT)_\w+|\w+_(?:ID|HERE|TEXT|URL)|ID|TEXT|URL|USERNAME)$/;
const SPELLED_OUT =
  /^(?:\.{3}|…|(?:tweet|post|note|draft|user)_id|@?(?:your_\w+|\w+_here)|@username|(?:your|insert) [a-z ]{1,30} here\.?)$/i;
const SLOT_WORDS = wordSet(`
  id text name url your insert here message content topic user username handle value date link
  placeholder query tweet title subject company product city location time number amount recipient hashtag
  brand event business
`);
/** Any other word in angle brackets is a slot. */
const MARKUP = wordSet(`
  a b i p s u br hr em h1 h2 h3 li ol ul td th tr div img nav pre svg body code form head html main meta span
  input label style table video button canvas center dialog footer header iframe script select strong details
  section marquee blink think t
`);
/** How the browser shows a control. */
const REFERENCE = /^\[e\d+\]$/;
/** A longer value is a document, whose brackets are its own. */
const LONGEST_FORM = 400;

/** Whether the value is, or has, a slot that was meant to be filled in. Triple quotes say that it is not. */
export function holdsPlaceholder({ text, quotes }: Pick<Value, 'text' | 'quotes'>): boolean {
  if (quotes === 'triple' || text.length > LONGEST_FORM || REFERENCE.test(text)) return false;
  if (SHOUTED.test(text) || SPELLED_OUT.test(text)) return true;
  const isSlot = (slot: string) => slot === text.replace(/^[@#]/, '') || namesSlot(slot);
  return (text.match(BRACKETED) ?? []).some((slot) => isSlot(slot) && !isElement(slot, text));
}

/** Whether the value has words of its own beside its slots, so that it could be meant as it stands. */
export function hasOwnWords(text: string): boolean {
  return !SHOUTED.test(text) && !SPELLED_OUT.test(text) && /\p{L}/u.test(text.replace(BRACKETED, ''));
}

/** Whether the whole value is a slot from a usage line, such as `<id>`. */
export function isUsageSlot({ text, quotes }: Pick<Value, 'text' | 'quotes'>): boolean {
  return !quotes && text.length <= LONGEST_FORM && text.match(BRACKETED)?.[0] === text && namesSlot(text);
}

function namesSlot(slot: string): boolean {
  const words = slot.toLowerCase().match(/[a-z\d]+/g)!;
  const isMarked = slot.startsWith('{{') || (slot.startsWith('<') && !MARKUP.has(words[0]));
  return isMarked || words.some((word) => SLOT_WORDS.has(word));
}

/** `<title>` is no slot where the text closes it or calls it a tag. */
function isElement(slot: string, text: string): boolean {
  const signs = [`</${slot.slice(1)}`, `${slot} tag`, `${slot} element`];
  return slot.startsWith('<') && signs.some((sign) => text.includes(sign));
}
