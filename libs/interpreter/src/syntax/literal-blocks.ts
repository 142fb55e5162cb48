import { endOfLine, matchAt, skipSpaces } from '../characters';

const FENCE_OPENER = /(`{3,}|~{3,})[^`\n]{0,100}\n/y;
export const HEREDOC_OPENER =
  /<<(-?) ?(?:'([^'\n]{1,80})'|"([^"\n]{1,80})"|\\?([A-Za-z_][\w-]{0,80}))(?=\s|$)/y;
const INDENT = /[ \t]*/y;
const FENCE_MARKS = /[`~]+/y;
const LABEL = / ?[\w+-]+[^\S\n]*(?:\n|$)/y;
const LINE_BREAK = /\r?(?:\n|$)/y;

export interface LiteralBlock {
  /** Its lines, each with its line break. */
  text: string;
  end: number;
  /** The marks or the word that it is closed by. */
  closer: string;
  closed: boolean;
}

/** Whether the command goes on here, after a closing mark on the same line. */
type GoesOn = (at: number) => boolean;

/** The fence that opens at `at`. One inside it that names a language has a closing line of its own. */
export function readLiteralFence(source: string, at: number, goesOn?: GoesOn): LiteralBlock | undefined {
  const [opener, marks] = matchAt(FENCE_OPENER, source, at) ?? [];
  if (!opener || !marks) return undefined;
  const mostIndent = indentAt(source, at);
  let depth = 0;
  return linesUntil(source, at + opener.length, marks, (word, indent) => {
    const end = word + matchAt(FENCE_MARKS, source, word)![0].length;
    const next = skipSpaces(source, end);
    if (depth === 0 && goesOn?.(next)) return indent <= mostIndent ? end : undefined;
    if (matchAt(LABEL, source, end)) depth++;
    if (!matchAt(LINE_BREAK, source, next)) return undefined;
    return (depth > 0 ? depth-- < 0 : indent <= mostIndent) ? next : undefined;
  });
}

/** The body of the heredoc that `opener` matched. It begins below the line that has `after`. */
export function readLiteralHeredoc(
  source: string,
  opener: RegExpExecArray,
  after: number,
  goesOn: GoesOn,
): LiteralBlock {
  const [, stripsTabs, ...words] = opener;
  const closer = words.find(Boolean)!;
  // A closing word that is indented further than the command is data.
  const mostIndent = stripsTabs ? Infinity : indentAt(source, opener.index);
  const block = linesUntil(source, endOfLine(source, after) + 1, closer, (word, indent) => {
    const end = word + closer.length;
    const next = skipSpaces(source, end);
    const closes = matchAt(LINE_BREAK, source, next) ?? (next > end && goesOn(next));
    return closes && indent <= mostIndent ? next : undefined;
  });
  return stripsTabs ? { ...block, text: block.text.replace(/(?<![^\n])\t+/g, '') } : block;
}

/** `endOf` is asked about each line that begins with `closer`, and gives the block's end if that line closes it. */
function linesUntil(
  source: string,
  start: number,
  closer: string,
  endOf: (word: number, indent: number) => number | undefined,
): LiteralBlock {
  for (let at = start; at < source.length; at = endOfLine(source, at) + 1) {
    const [indent] = matchAt(INDENT, source, at)!;
    const word = at + indent.length;
    const end = source.startsWith(closer, word) ? endOf(word, indent.length) : undefined;
    if (end !== undefined) {
      return { text: dedent(source.slice(start, at), indent), end, closer, closed: true };
    }
  }
  return { text: source.slice(start), end: source.length, closer, closed: false };
}

/** An indent that the closing line shares with all the others is the message's, as in an item of a list. */
function dedent(text: string, indent: string): string {
  if (!indent) return text;
  const lines = text.split('\n');
  if (!lines.every((line) => line.startsWith(indent) || !line.trim())) return text;
  return lines.map((line) => (line.startsWith(indent) ? line.slice(indent.length) : line)).join('\n');
}

function indentAt(source: string, at: number): number {
  return matchAt(INDENT, source, source.lastIndexOf('\n', at) + 1)![0].length;
}
