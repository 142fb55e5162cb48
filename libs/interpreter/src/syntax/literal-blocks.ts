import { endOfLine, matchAt } from '../characters';
import { readUntil } from './heredoc';

export const FENCE_OPENER = /(`{3,}|~{3,})[^`\n]{0,100}\n/y;
export const HEREDOC_OPENER =
  /<<(-?) ?(?:'([^'\n]{1,80})'|"([^"\n]{1,80})"|\\?([A-Za-z_][\w-]{0,80}))(?=\s|$)/y;

export interface LiteralBlock {
  /** Its lines, each with its line break. */
  text: string;
  end: number;
  closed: boolean;
}

/** The fence that opens at `at`. One inside it that names a language has a closing line of its own. */
export function readLiteralFence(source: string, at: number): LiteralBlock | undefined {
  const [opener, marks] = matchAt(FENCE_OPENER, source, at) ?? [];
  if (!opener || !marks) return undefined;
  const indent = indentAt(source, at);
  let depth = 0;
  return linesUntil(source, at + opener.length, (line) => {
    const words = line.trim();
    if (!words.startsWith(marks)) return false;
    const label = words.replace(/^[`~]+/, '');
    if (/^ ?[\w+-]+$/.test(label)) depth++;
    if (label) return false;
    return depth > 0 ? depth-- < 0 : line.length - line.trimStart().length <= indent;
  });
}

/** The body of the heredoc that `opener` matched. It begins below the line that has `after`. */
export function readLiteralHeredoc(source: string, opener: RegExpExecArray, after: number): LiteralBlock {
  const [, stripsTabs, ...words] = opener;
  const word = words.find(Boolean)!;
  // A closing word that is indented further than the command is data.
  const indent = stripsTabs ? Infinity : indentAt(source, opener.index);
  const block = linesUntil(source, endOfLine(source, after) + 1, (line) => {
    const rest = line.trimStart();
    return rest.replace(/\r$/, '') === word && line.length - rest.length <= indent;
  });
  return stripsTabs ? { ...block, text: block.text.replace(/(?<![^\n])\t+/g, '') } : block;
}

function linesUntil(source: string, start: number, closes: (line: string) => boolean): LiteralBlock {
  const { end, closed } = readUntil(source, start, closes);
  return { text: source.slice(start, closed ? source.lastIndexOf('\n', end - 1) + 1 : end), end, closed };
}

function indentAt(source: string, at: number): number {
  return matchAt(/[ \t]*/y, source, source.lastIndexOf('\n', at) + 1)![0].length;
}
