import type { View } from './types';

const MAX_LINES = 8;
const MAX_LENGTH = 1200;

/** What is worth showing of a page that was `before` and is now `after`. `mark` starts the control acted on. */
export function changesOf(
  before: string,
  after: string,
  mark?: string,
): Pick<View, 'focus' | 'changedLines'> {
  const [oldLines, newLines] = [before.split('\n'), after.split('\n')];
  const added = linesMissing(newLines, oldLines);
  const removed = linesMissing(oldLines, newLines);
  const acted = mark ? after.indexOf(mark) : -1;
  if (before === after) return { focus: acted < 0 ? undefined : acted, changedLines: '' };

  const offsets: number[] = [];
  newLines.reduce((offset, line) => (offsets.push(offset), offset + line.length + 1), 0);
  const differs = newLines.findIndex((line, index) => line !== oldLines[index]);
  const focus = offsets[added[0] ?? differs] ?? offsets.at(-1);

  const changedLines = added.map((index) => newLines[index]).join('\n');
  // Lines that only went away or moved cannot be shown by themselves.
  const isReplaced = added.length > 0 && removed.length <= added.length;
  const isFew = added.length <= MAX_LINES && changedLines.length <= MAX_LENGTH;
  const isMost = changedLines.length > after.length / 2;
  return isFew && !isMost && isReplaced ? { focus, changedLines } : { focus };
}

/** The indexes of the lines that `others` lacks, or has fewer of. */
function linesMissing(lines: string[], others: string[]): number[] {
  const counts = new Map<string, number>();
  for (const line of others) counts.set(line, (counts.get(line) ?? 0) + 1);
  return lines.flatMap((line, index) => {
    const count = counts.get(line) ?? 0;
    counts.set(line, count - 1);
    return count > 0 || line.trim() === '' ? [] : [index];
  });
}
