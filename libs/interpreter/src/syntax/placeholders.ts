import { wordSet } from '../characters';
import type { Value } from './value';

const BRACKETED =
  /<[a-z][\w .'-]{0,60}>|\[[a-z][\w .'-]{0,60}\](?!\()|(?<!\$)\{\{? ?[a-z][\w .'-]{0,60}\}\}?/gi;
const SHOUTED = /^@?(?:(?:YOUR|INSERT)_\w+|\w+_(?:ID|HERE|TEXT|URL)|ID|TEXT|URL|USERNAME)$/;
const SPELLED_OUT =
  /^(?:\.{3}|…|(?:tweet|post|note|draft|user)_id|@?(?:your_\w+|\w+_here)|(?:your|insert) [a-z ]{1,30} here\.?)$/i;
const SLOT_WORDS = wordSet(`
  id text name url your insert here message content topic user username handle value date link
  placeholder query tweet
`);
/** A longer value is a document, whose brackets are its own. */
const LONGEST_FORM = 400;

/** Whether the value is, or has, a slot that was meant to be filled in. Triple quotes say that it is not. */
export function holdsPlaceholder({ text, quotes }: Pick<Value, 'text' | 'quotes'>): boolean {
  if (quotes === 'triple' || text.length > LONGEST_FORM) return false;
  if (SHOUTED.test(text) || SPELLED_OUT.test(text)) return true;
  return (text.match(BRACKETED) ?? []).some((slot) => slot === text.replace(/^[@#]/, '') || namesSlot(slot));
}

/** Whether the whole value is a slot from a usage line, such as `<id>`. */
export function isUsageSlot({ text, quotes }: Pick<Value, 'text' | 'quotes'>): boolean {
  return !quotes && text.length <= LONGEST_FORM && text.match(BRACKETED)?.[0] === text && namesSlot(text);
}

function namesSlot(slot: string): boolean {
  return slot.split(/[^a-z]+/i).some((word) => SLOT_WORDS.has(word.toLowerCase()));
}
