/** White space within a line, with the no-break and zero-width kinds that come from copied text. */
const SPACES = /(?:[^\S\n]|[\u200b\u200e\u200f\u2060])*/y;
const BLANK = /[\s\u200b\u200e\u200f\u2060]/;

/** Applies a sticky pattern at one position. */
export function matchAt(pattern: RegExp, source: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(source);
}

export function skipSpaces(source: string, at: number): number {
  return at + (matchAt(SPACES, source, at)?.[0].length ?? 0);
}

export function endOfLine(source: string, at: number): number {
  const end = source.indexOf('\n', at);
  return end < 0 ? source.length : end;
}

export function isEndOfLine(source: string, at: number): boolean {
  return at >= source.length || source[at] === '\n';
}

/** Like `String.trim`, and takes zero-width spaces too. */
export function trim(text: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && BLANK.test(text.charAt(start))) start++;
  while (end > start && BLANK.test(text.charAt(end - 1))) end--;
  return text.slice(start, end);
}

/**
 * The start of the line from `at`, trimmed. It is enough to judge the line by, and takes bounded time however long
 * the line is.
 */
export function peekLine(source: string, at: number): string {
  const start = source.slice(at, at + 400);
  return trim(start.slice(0, endOfLine(start, 0)));
}

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}
