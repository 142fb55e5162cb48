import { head } from '@world/common';

/** The most characters that are shown at once, and that need no summary. */
export const PAGE_LENGTH = 8000;

/** Best first. */
const BREAKS = ['\n\n', '\n', '},', '. ', '。', ' ', ','];

/** Cuts text at its natural breaks. Joined, the pages are the text again. There is always a first page. */
export function paginate(text: string, length = PAGE_LENGTH): string[] {
  const pages: string[] = [];
  let start = 0;
  while (text.length - start > length) {
    const page = upToLastBreak(head(text.slice(start), length));
    pages.push(page);
    start += page.length;
  }
  return [...pages, text.slice(start)];
}

function upToLastBreak(text: string): string {
  for (const mark of BREAKS) {
    const at = text.lastIndexOf(mark);
    if (at >= text.length * 0.75) return text.slice(0, at + mark.length);
  }
  return text;
}
