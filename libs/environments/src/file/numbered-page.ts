import { formatSize, head, MB } from '@world/common';
import { PAGE_CHARACTERS } from '@world/sdk';
import type { Selection } from './selection';
import { isCut, type Line, LONGEST_LINE_BYTES } from './text-file';

/** Leaves room on a page for the line's number. */
const PIECE_CHARACTERS = PAGE_CHARACTERS - 100;
const EXCERPT_CHARACTERS = 400;
/** A larger file is read only as far as the page that is wanted, so its pages and lines are not counted. */
const COUNTED_BYTES = 8 * MB;

export interface NumberedPage {
  rows: string[];
  /** The numbers of its first and last line. */
  first: number;
  last: number;
  /** How many pages there are, or at least are. */
  pages: number;
  isCounted: boolean;
}

export const numbered = (number: number, text: string): string => `${number}\t${text}`;

/** The part of a long line around a place in it. */
export function excerpt(text: string, at: number): string {
  if (text.length <= EXCERPT_CHARACTERS) return text;
  const start = head(text, Math.max(0, at - EXCERPT_CHARACTERS / 4)).length;
  const part = head(text.slice(start), EXCERPT_CHARACTERS);
  return `${start > 0 ? '…' : ''}${part}${start + part.length < text.length ? '…' : ''}`;
}

/** One page of the chosen lines. A page ends between two lines, unless a line is longer than a page. */
export async function numberedPage(selection: Selection, wanted: number): Promise<NumberedPage> {
  const page: NumberedPage = { rows: [], first: 0, last: 0, pages: 1, isCounted: true };
  const countAll = selection.file.source.size <= COUNTED_BYTES;
  let filled = 0;
  for await (const batch of selection.lines(countAll)) {
    for (const line of batch) {
      for (const row of rowsOf(selection, line)) {
        if (filled + row.length >= PAGE_CHARACTERS) [page.pages, filled] = [page.pages + 1, 0];
        filled += row.length + 1;
        if (page.pages !== wanted) continue;
        page.rows.push(row);
        if (line.isContext) continue;
        page.first ||= line.number;
        page.last = line.number;
      }
    }
    if (page.pages > wanted && !countAll) return { ...page, isCounted: false };
  }
  return page;
}

function rowsOf(selection: Selection, line: Line): string[] {
  const text = selection.file.textOf(line);
  if (selection.words.length > 0) return [numbered(line.number, excerpt(text, selection.placeIn(text)))];
  const rows = [numbered(line.number, head(text, PIECE_CHARACTERS))];
  for (let start = head(text, PIECE_CHARACTERS).length; start < text.length;) {
    const piece = head(text.slice(start), PIECE_CHARACTERS);
    rows.push(`${line.number}+\t${piece}`);
    start += piece.length;
  }
  if (isCut(line)) {
    rows.push(`[Only the first ${formatSize(LONGEST_LINE_BYTES)} of line ${line.number} can be shown.]`);
  }
  return rows;
}
