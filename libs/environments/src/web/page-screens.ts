import { aside, CommandError, type Output, outside, type Result } from '@world/sdk';
import { type Page, paginate, type Summary } from '@world/web';
import { openHint } from '../open-hint';

const SOURCE = 'web';

/** What one `web open` shows of a page: some of its text, or a summary. */
export class PageScreens {
  private readonly pages: string[];
  private isSummaryBegun = false;

  constructor(
    private readonly url: string,
    private readonly opened: Page,
  ) {
    this.pages = paginate(opened.text);
  }

  page(number: number, notice = this.opened.caveat): Result {
    const count = this.pages.length;
    const text = this.pages[number - 1];
    if (text === undefined) {
      throw new CommandError(`There is no page ${number}: the text ends at page ${count}.`, {
        hints: [this.commandFor(count)],
      });
    }
    const heading = [notice, count > 1 && `Page ${number} of ${count}`].filter(Boolean).join('\n');
    return {
      output: [...(heading ? [aside(heading)] : []), outside(SOURCE, text)],
      abridged: count > 1,
      hints: number < count ? [this.commandFor(number + 1)] : [],
    };
  }

  /** The label waits for the first piece, so that a model that fails at once leaves none behind. */
  summaryPiece(text: string): Output {
    const label = this.isSummaryBegun ? [] : [aside('Summary of a long page, written by a model:')];
    this.isSummaryBegun = true;
    return [...label, outside(SOURCE, text)];
  }

  summaryEnd({ coverage }: Summary): Result {
    const percent = Math.max(1, Math.floor(coverage * 100));
    const limit = coverage < 1 ? `The summary covers only the first ${percent}% of the text. ` : '';
    return {
      abridged: true,
      notice: `${limit}The full text has ${this.pages.length} pages, from --page 1.`,
      hints: [this.commandFor(1)],
    };
  }

  insteadOfSummary(cause: string): Result {
    return this.page(
      1,
      `${this.isSummaryBegun ? 'The summary broke off' : 'Could not summarise it'}: ${cause}`,
    );
  }

  private commandFor(number: number): string {
    return `${openHint(this.url)} --page ${number}`;
  }
}
