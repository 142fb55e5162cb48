import type { ElementHandle, Frame } from 'playwright-core';
import { BrowserError } from '../browser-error';
import { type Budget, LIMITS, type Limits } from './limits';
import { type DocumentData, documentData } from './page-data';

const READER = '__worldReader';

// eslint-disable-next-line @typescript-eslint/no-require-imports -- An import would bring the DOM's types into this program.
const inPage = require('./in-page') as { readerScript(globalName: string, limits: Limits): string };

/** Must run in each document before the page's own scripts. */
export const READER_SCRIPT = inPage.readerScript(READER, LIMITS);

/** One frame's document, as it was read. */
export class PageDocument {
  private constructor(
    private readonly frame: Frame,
    readonly url: string,
    readonly data: DocumentData,
  ) {}

  static async read(frame: Frame, budget: Budget): Promise<PageDocument> {
    const longest = frame.parentFrame() ? LIMITS.frameAnswerLength : LIMITS.answerLength;
    // The length is checked in the page, by operators that it cannot replace, so that a flood never gets here.
    const answer = await frame.evaluate(
      `((json) => typeof json === 'string' && json.length <= ${longest} && json)(
        ${READER}.read(${JSON.stringify(budget)}))`,
    );
    if (typeof answer !== 'string') {
      throw new BrowserError('The page is too large to read.', { code: 'too_large' });
    }
    return new PageDocument(frame, frame.url(), documentData.parse(JSON.parse(answer)));
  }

  /** Nothing, if the element or its document has gone. */
  async element(id: number): Promise<ElementHandle | undefined> {
    if (this.frame.url() !== this.url) return undefined;
    const handle = await this.frame
      .evaluateHandle(`${READER}.element(${JSON.stringify(this.data.id)}, ${id})`)
      .catch(() => undefined);
    return handle?.asElement() ?? undefined;
  }
}
