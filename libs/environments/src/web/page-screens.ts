import { shorten } from '@world/common';
import { aside, type Output, outside, PAGE_CHARACTERS, type Result } from '@world/sdk';
import { type Found, type Fragment, headingsOf, paginate, type Summary } from '@world/web';
import { openHint } from '../open-hint';
import { formatPageCount, noSuchPage } from '../paging';
import { SOURCE } from './failure';
import type { OpenRequest } from './open-request';
import { outlineOf } from './outline';
import type { PageCopy } from './page-copies';

const FLAGS = '--find <words>, --outline';
/** A place is shown from the start of its line, unless that is further back than this. */
const LONGEST_RUN_UP = 500;

/** What one `web open` shows of a page: some of its text, its best passages, its headings, or a summary. */
export class PageScreens {
  private readonly pages: string[];
  private isSummaryBegun = false;

  /** Every screen begins with the `remarks`. */
  constructor(
    private readonly request: Pick<OpenRequest, 'address' | 'all'>,
    private readonly opened: PageCopy,
    private readonly remarks: readonly string[],
  ) {
    this.pages = paginate(opened.text);
  }

  page(number: number, remark?: string): Result {
    const count = this.pages.length;
    this.requirePage(number);
    const position = count > 1 && `Page ${number} of ${count}${number === 1 ? ` (${this.flags})` : ''}`;
    const more = count === 1 && this.opened.hasMoreProse && 'More with --all';
    return {
      output: this.below([remark, position, more], this.pages[number - 1]),
      abridged: count > 1,
      hints: this.hintsFor(number + 1),
    };
  }

  /** It ends with its page if the section does. Otherwise it fills the screen, and the next page repeats a part. */
  async section({ name }: Fragment, offset: number): Promise<Result> {
    const { text } = this.opened;
    const lineStart = offset > 0 ? text.lastIndexOf('\n', offset - 1) + 1 : 0;
    const start = offset - lineStart > LONGEST_RUN_UP ? offset : lineStart;
    let [number, pageEnd] = [0, 0];
    while (pageEnd <= start && number < this.pages.length) pageEnd += this.pages[number++]!.length;

    const headings = (await headingsOf(this.opened)).filter((heading) => heading.start >= start);
    const level = headings[0]?.start === start ? headings.shift()!.level : Infinity;
    const sectionEnd = headings.find((heading) => heading.level <= level)?.start ?? text.length;
    const shown =
      sectionEnd <= pageEnd
        ? text.slice(start, pageEnd)
        : paginate(text.slice(start, start + 2 * PAGE_CHARACTERS))[0]!;
    const end = start + shown.length;
    const next = end < pageEnd ? number : number + 1;
    const readOn =
      end < text.length ? ` It goes on ${end === pageEnd ? 'at' : 'within'} --page ${next}.` : '';
    return {
      output: this.below(
        [`From ${shorten(name, 80)}, on page ${number} of ${this.pages.length}.${readOn}`],
        shown,
      ),
      abridged: shown.length < text.length,
      hints: readOn ? this.hintsFor(next) : start > 0 ? this.hintsFor(1) : [],
    };
  }

  /** `elsewhere` are the words that only the parts around the main content have. */
  passages({ text, pages, missing }: Found, elsewhere: readonly string[] = []): Result {
    if (!text) {
      const advice = 'Try other words or fewer, --outline for its headings, or --page 1.';
      return {
        output: this.below([]),
        notice: `No passage matches those words in ${this.extent}. ${advice}`,
        hints: [`${this.command} --outline`, ...this.hintsFor(1)],
      };
    }
    const list = (label: string, words: readonly string[]) =>
      words.length > 0 ? [`${label}: ${shorten(words.join(', '), 200)}`] : [];
    const lacks = [
      ...list('Not on the page', missing),
      ...list('Only outside the main content (--all)', elsewhere),
    ];
    return {
      output: this.below([`The best passages of ${this.extent}:`], text),
      abridged: true,
      notice: lacks.join('\n') || undefined,
      hints: this.hintsFor(pages[0]!),
    };
  }

  async outline(fromPage: number | undefined, length: number): Promise<Result> {
    this.requirePage(fromPage ?? 1);
    const headings = (await headingsOf(this.opened)).filter(({ page }) => page >= (fromPage ?? 1));
    const scope = `${this.extent}${fromPage ? `, from page ${fromPage} on` : ''}`;
    if (headings.length === 0) {
      const notice = `There are no headings in ${scope}. Try --find <words>.`;
      return { output: this.below([]), notice, hints: this.hintsFor(fromPage ?? 1) };
    }
    const { text, deeper, later } = outlineOf(headings, length, !fromPage);
    const rest = later[0] ? Math.max(later[0].page, (fromPage ?? 1) + 1) : 1;
    const leftOut = deeper ? `${deeper} deeper` : later.length > 0 && `${later.length} later`;
    return {
      output: this.below([`The headings of ${scope}:`], text),
      abridged: true,
      notice: leftOut
        ? `${leftOut} headings are left out. --outline --page N lists all from page N on.`
        : undefined,
      hints: leftOut ? this.hintsFor(rest, '--outline --page') : this.hintsFor(fromPage ?? 1),
    };
  }

  /** The label waits for the first piece, so that a model that fails at once leaves none behind. */
  summaryPiece(text: string): Output {
    if (this.isSummaryBegun) return outside(SOURCE, text);
    const labelled = this.below(['Summary of a long page, written by a model:'], text);
    this.isSummaryBegun = true;
    return labelled;
  }

  summaryEnd({ coverage }: Summary): Result {
    const percent = Math.max(1, Math.floor(coverage * 100));
    const limit = coverage < 1 ? `The summary covers only the first ${percent}% of the text. ` : '';
    return {
      abridged: true,
      notice: `${limit}The full text has ${this.pages.length} pages, from --page 1. Also: ${this.flags}.`,
      hints: this.hintsFor(1),
    };
  }

  insteadOfSummary(cause: string): Result {
    return this.page(
      1,
      `${this.isSummaryBegun ? 'The summary broke off' : 'Could not summarise it'}: ${cause}`,
    );
  }

  private below(lines: (string | false | undefined)[], text?: string): Output {
    const heading = [...(this.isSummaryBegun ? [] : this.remarks), ...lines].filter(Boolean).join('\n');
    return [...(heading ? [aside(heading)] : []), ...(text === undefined ? [] : [outside(SOURCE, text)])];
  }

  private requirePage(number: number): void {
    const count = this.pages.length;
    if (number > count) throw noSuchPage(number, count, this.hintsFor(count), 'the text');
  }

  private hintsFor(page: number, flag = '--page'): string[] {
    return page <= this.pages.length ? [`${this.command} ${flag} ${page}`] : [];
  }

  private get command(): string {
    return openHint(this.request.address) + (this.request.all ? ' --all' : '');
  }

  private get flags(): string {
    return this.request.all ? FLAGS : `${FLAGS}, --all`;
  }

  private get extent(): string {
    return formatPageCount(this.pages.length);
  }
}
