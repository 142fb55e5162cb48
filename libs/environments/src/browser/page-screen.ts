import type { View } from '@world/browser';
import { oneLine, shorten } from '@world/common';
import { aside, type Output, outside, type Passage, type Result } from '@world/sdk';
import { findPassages, paginate } from '@world/web';
import { formatPageCount, noSuchPage } from '../paging';
import { LOOK, SOURCE } from './failures';

/** With its heading and the frame, a screen stays under 4,000 characters. */
const PAGE_LENGTH = 3300;
/** Past this, an action that changes a line or two shows only those. */
const ALWAYS_SHOWN = 1200;
const LONGEST_TITLE = 150;
const LONGEST_URL = 300;

/** What one command shows of a tab: a page of its text, what has changed, or its best passages. */
export class PageScreen {
  private readonly pages: string[];

  /** `done` says what the command did. Like the view's events, it quotes the page. */
  constructor(
    private readonly view: View,
    private readonly done?: string,
  ) {
    this.pages = paginate(view.text, PAGE_LENGTH);
  }

  /** The part that the last step makes most worth seeing. */
  latest(): Result {
    const { text, changedLines, focus = 0 } = this.view;
    if (!this.done || !changedLines || text.length <= ALWAYS_SHOWN) return this.page(this.pageAt(focus));
    return { output: this.below(changedLines), notice: 'The rest of the page is as it was.', abridged: true };
  }

  page(number: number): Result {
    const count = this.pages.length;
    if (number > count) throw noSuchPage(number, count, this.hintsFor(count), 'the text');
    return {
      output: this.below(this.pages[number - 1]!),
      notice:
        count > 1 ? `Page ${number} of ${count}. To search all of them: ${LOOK} --find <words>` : undefined,
      abridged: count > 1,
      hints: this.hintsFor(number + 1),
    };
  }

  whole(): Result {
    return { output: this.below(this.view.text) };
  }

  async find(words: string, signal: AbortSignal): Promise<Result> {
    const source = { text: this.view.text, isMarkdown: true, pageLength: PAGE_LENGTH };
    const { text, pages, missing } = await findPassages(source, words, { signal });
    const extent = formatPageCount(this.pages.length);
    const notice = text
      ? [
          `These are the best passages of ${extent}.`,
          missing.length > 0 && `Not on the page: ${shorten(missing.join(', '), 200)}`,
        ]
      : [`No passage matches those words in ${extent}. Try other words, or fewer.`];
    return {
      output: text ? this.below(text) : [this.heading()],
      notice: notice.filter(Boolean).join(' '),
      abridged: true,
      hints: this.hintsFor(pages[0] ?? 1),
    };
  }

  private below(text: string): Output {
    return [this.heading(), text.trim() ? outside(SOURCE, `\n${text}`) : aside('The page shows no text.')];
  }

  private heading(): Passage {
    const { title, url, events } = this.view;
    const lines = [
      this.done,
      ...events,
      title && `Title: ${oneLine(title, LONGEST_TITLE)}`,
      `Address: ${shorten(url, LONGEST_URL)}`,
    ];
    return outside(SOURCE, `${lines.filter(Boolean).join('\n')}\n`);
  }

  private pageAt(offset: number): number {
    let end = 0;
    return this.pages.findIndex(({ length }) => offset < (end += length)) + 1 || this.pages.length;
  }

  private hintsFor(page: number): string[] {
    return page <= this.pages.length ? [`${LOOK} --page ${page}`] : [];
  }
}
