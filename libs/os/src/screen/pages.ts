import { PAGE_CHARACTERS, type Passage } from '@world/sdk';
import { head, slicePassages, textOf } from '../support/text';

/** A command that pages its own output fills `PAGE_CHARACTERS` and adds a line or two. */
export const SCREEN_CHARACTERS = PAGE_CHARACTERS + 500;

export function paginate(output: readonly Passage[]): Passage[][] {
  const text = textOf(output);
  const pages: Passage[][] = [];
  let start = 0;
  do {
    const end = start + head(text.slice(start), SCREEN_CHARACTERS).length;
    pages.push(slicePassages(output, start, end));
    start = end;
  } while (start < text.length);
  return pages;
}

export function pageLine(jobId: string, page: number): string {
  return `jobs show ${jobId} --page ${page}`;
}
