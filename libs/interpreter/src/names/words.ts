import { matchAt, skipSpaces, wordSet } from '../characters';

export interface Word {
  text: string;
  /** Past the word, and past a colon after it. */
  end: number;
}

const NAME = /[\p{L}\p{N}_](?:[\p{L}\p{N}_\p{Cf}-]|[./:](?=\p{L})){0,127}/uy;
const AFTER_NAME = /:(?=[\s"'“]|$)|[.!?]?(?=[^\S\n]*(?:\n|$))|(?=[\s"“«;]|&&|\|[a-z])|\(\)/y;

/** Verbs that add nothing before the name of what to show, as in `twitter get mentions`. */
export const SHOWING_VERBS = wordSet('get show list view check read see fetch display my');

/** The word at or after `at` on this line, if it could be a name. */
export function wordAt(source: string, at: number): Word | undefined {
  const start = skipSpaces(source, at);
  const name = matchAt(NAME, source, start)?.[0];
  const after = name && matchAt(AFTER_NAME, source, start + name.length);
  if (!name || !after) return undefined;
  return { text: name.replace(/\p{Cf}/gu, ''), end: start + name.length + after[0].length };
}
