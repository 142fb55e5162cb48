import { matchAt } from '../characters';
import { isProgram } from '../shell/programs';
import { Cursor } from './cursor';
import { bareValue, type Value } from './value';

/** What bash would take for the end of a command's words. */
export const OPERATOR = /&&|;|[>|]|#\s/y;
/** What opens a remark after a command. */
export const COMMENT = /(?:#|\/\/)\s|<!--|[-–—]\s|\(/y;
export const PIPE_SIGN = /\|(?!\|)&?/y;
/** The gap before a `|` that opens the next line. A row of a table ends with one too. */
export const PIPE_BELOW = /\n[^\S\n]*(?=\| ?[a-z][^\n]*[^\s|][^\S\n]*(?:\n|$))/y;
/** An OS command has one output, which is always shown, so these change nothing. */
const NO_EFFECT = /(?:[12]?>&[12]|(?:[12&]?>>?|<) ?\/dev\/(?:null|tty|std(?:in|out|err)))(?=[\s;|&]|$)/y;
const REDIRECT = /(<|[1&]?>>?)[^\S\n]*/y;
const PATH = /[\p{L}\p{N}_./~$@][^\s<>|&;`"'()[\]*?]{0,4096}/uy;
/** After a sign, this is being compared. */
const QUANTITY = /^\$?[\d.,%]+$|^\d+(?:\.\d+)?[a-z]{1,3}$/;
/** A mark at the end closes a sentence. */
const NO_PATH = /[.,:!]$|:\/\/|^\/dev\//;
const AFTER_PATH = /[^\S\n]*(?:\n|$|&&|;|\|(?!\|))|[^\S\n]+(?:--\p{L}|#\s|(?:[12&]?>>?|<) ?[^\s>]|\\\r?\n)/uy;

const PIPED_WORD = /\|(?!\|) ?([\w-]{1,40})(?=[\s|]|$)/y;
const FILE_NAME = /\w\.\p{L}\w{0,7}$|\//u;

/** A command's signs: the redirects among its arguments, and the pipe after them. */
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
  if (!path?.text || (bare && !isBarePath(bare)) || !cursor.sees(AFTER_PATH)) {
    return undefined;
  }
  return { redirect: { sign, path }, end: cursor.at };
}

/** Whether a redirect takes this path without quotes. */
export function isBarePath(text: string): boolean {
  return matchAt(PATH, text, 0)?.[0] === text && !QUANTITY.test(text) && !NO_PATH.test(text);
}

export function startsSign(source: string, at: number): boolean {
  return matchAt(PIPE_SIGN, source, at) !== null || redirectAt(source, at) !== undefined;
}

/**
 * Whether a pipe or a redirect begins at a place where `|` or `>` could also be text. It must lead to a known
 * program, a command or a file's name.
 */
export function startsPlainSign(source: string, at: number, startsCommand: (at: number) => boolean): boolean {
  const word = matchAt(PIPED_WORD, source, at)?.[1];
  if (word) return isProgram(word) || startsCommand(at + 1);
  const found = redirectAt(source, at);
  return found !== undefined && (!found.redirect || FILE_NAME.test(found.redirect.path.text));
}
