import { matchAt } from '../characters';
import { hasPredicate } from '../mentions/sentences';
import type { Cursor } from './cursor';
import { startsPlainSign } from './signs';
import type { Bounds } from './unquoted';
import { bareValue, type Value } from './value';

const WORD = String.raw`[\p{L}\p{N}_/~(][\p{L}\p{N}_/(),+\\-]{0,200}`;
const CAPITALISED = String.raw`\p{Lu}[\p{L}\p{N}_-]{0,60}`;
/** Only its last word has an ending or a slash at its end, or else each word has a capital. */
const PATH = String.raw`(?:\.{1,2}/)?(?:${WORD} ){1,6}${WORD}(?:(?:\.\w{1,8}){1,3}|/)|(?:${CAPITALISED} ){1,3}${CAPITALISED}`;
const ALONE = new RegExp(String.raw`(?:${PATH})(?= *(?:\r?\n|$|&&|[|>])| +--\p{L})`, 'uy');
/** With nothing after them, the later words are the text, as in `file write hosts example.com`. */
const BEFORE_TEXT = new RegExp(String.raw`(?:${PATH})(?= +(?:["']|<<|\x60{3})|\s+\x60{3})`, 'uy');
/** In a query, these signs may be part of the address. */
const BEFORE_SIGN = /[^\s?#|<>;&]+(?=[|>])|[^\s|;]+(?=\| )/y;

/** An id, a path or an address. A sign may touch it, as in `a.csv|head`. */
export function takeName(cursor: Cursor, { startsCommand }: Bounds): Value {
  const { source, at } = cursor;
  const end = at + (matchAt(BEFORE_SIGN, source, at)?.[0].length ?? 0);
  const touchesSign = end > at && startsPlainSign(source, end, startsCommand);
  return touchesSign ? bareValue(cursor.takeUpTo(end)) : cursor.takeToken();
}

/** A path with spaces and no quotes, such as `my notes.md`. */
export function takeSpacedPath(cursor: Cursor, textFollows: boolean): Value | undefined {
  const path = matchAt(textFollows ? BEFORE_TEXT : ALONE, cursor.source, cursor.at)?.[0];
  if (!path || hasPredicate(path.replace(/\S+$/, ''))) return undefined;
  cursor.at += path.length;
  return bareValue(path.replaceAll('\\ ', ' '));
}
