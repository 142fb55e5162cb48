import { matchAt } from '../characters';
import { Cursor } from './cursor';
import { bareValue, type Value } from './value';

export const PIPE_SIGN = /\|(?!\|)&?/y;
/** An OS command has one output, which is always shown, so these change nothing. */
const NO_EFFECT = /(?:[12]?>&[12]|(?:[12&]?>>?|<) ?\/dev\/(?:null|tty|std(?:in|out|err)))(?=[\s;|&]|$)/y;
const REDIRECT = /(<|[1&]?>>?)[^\S\n]*/y;
const PATH = /[\p{L}\p{N}_./~$@][^\s<>|&;`"'()[\]*?]{0,4096}/uy;
/** A number is being compared, and a mark at the end closes a sentence. */
const NO_PATH = /^\$?[\d.,%]+$|[.,:!]$|:\/\/|^\/dev\//;
const AFTER_PATH = /[^\S\n]*(?:\n|$|&&|;|\|(?!\|))|[^\S\n]+(?:--\p{L}|#\s|(?:[12&]?>>?|<) ?[^\s>]|\\\r?\n)/uy;

/** The redirects among a command's arguments, and the pipe after them. */
export interface Signs {
  /** Where the first of them stands. */
  start: number;
  redirects: Redirect[];
  /** Where the words after a `|` begin. */
  next?: number;
}

export interface Redirect {
  sign: '<' | '>' | '>>';
  path: Value;
}

/** A redirect has one path, with no words after it. One that has no effect gives only its end. */
export function redirectAt(source: string, at: number): { redirect?: Redirect; end: number } | undefined {
  const cursor = new Cursor(source, at);
  if (cursor.take(NO_EFFECT)) return { end: cursor.at };
  const sign = cursor.take(REDIRECT)?.[1]?.replace(/^[1&]/, '') as Redirect['sign'] | undefined;
  if (!sign) return undefined;
  const bare = cursor.take(PATH)?.[0];
  const path = bare ? bareValue(bare) : cursor.takeQuotedWord();
  if (!path?.text || (bare && NO_PATH.test(bare)) || !cursor.sees(AFTER_PATH)) return undefined;
  return { redirect: { sign, path }, end: cursor.at };
}

export function startsSign(source: string, at: number): boolean {
  return matchAt(PIPE_SIGN, source, at) !== null || redirectAt(source, at) !== undefined;
}
