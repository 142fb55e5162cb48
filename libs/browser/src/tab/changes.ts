import type { View } from './types';

const MAX_LINES = 8;
const MAX_LENGTH = 1200;

interface Line {
  text: string;
  offset: number;
}

/** `place` counts the lines before it that both pages have. */
type Change = Line & { place: number };

/** What is worth showing of a page that was `before` and is now `after`. `mark` is the control that was acted on. */
export function changesOf(
  before: string,
  after: string,
  mark?: string,
): Pick<View, 'focus' | 'changedLines'> {
  const control = mark && after.includes(mark) ? after.indexOf(mark) : undefined;
  if (before === after) return { focus: control, changedLines: '' };
  const [oldLines, newLines] = [linesOf(before), linesOf(after)];
  const added = split(newLines, oldLines);
  const removed = split(oldLines, newLines);
  const { changes } = added;
  const isFew = changes.length <= MAX_LINES;

  // Of a few changes, the one far from the control is likely a clock or a counter.
  const distance = ({ offset }: Line) =>
    isFew && control !== undefined ? Math.abs(offset - control) : offset;
  const [nearest] = changes.toSorted((a, b) => distance(a) - distance(b));
  const focus =
    (nearest ?? newLines.find(({ text }, index) => text !== oldLines[index]?.text))?.offset ?? control;

  const changedLines = changes.map(({ text }) => text).join('\n');
  if (!nearest || !isFew || changedLines.length > Math.min(MAX_LENGTH, after.length / 2)) return { focus };
  // That a line went away or moved cannot be shown by lines.
  const isReplaced = removed.changes.every(({ place }) => changes.some((change) => change.place === place));
  const isShown = isReplaced && removed.changes.length <= changes.length && added.kept === removed.kept;
  return isShown ? { focus, changedLines } : { focus };
}

function linesOf(text: string): Line[] {
  return [...text.matchAll(/[^\n]+/g)].map((match) => ({ text: match[0], offset: match.index }));
}

/** The lines that `others` lacks or has fewer of, and the text of the rest. */
function split(lines: Line[], others: Line[]): { changes: Change[]; kept: string } {
  const counts = new Map<string, number>();
  for (const { text } of others) counts.set(text, (counts.get(text) ?? 0) + 1);
  const changes: Change[] = [];
  const kept: string[] = [];
  for (const line of lines) {
    const count = counts.get(line.text) ?? 0;
    counts.set(line.text, count - 1);
    if (count > 0) kept.push(line.text);
    else changes.push({ ...line, place: kept.length });
  }
  return { changes, kept: kept.join('\n') };
}
