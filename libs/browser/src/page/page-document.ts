import type { ElementHandle, Frame } from 'playwright-core';
import { BrowserError } from '../browser-error';
import { PAGE_API } from '../scripts';
import { type Budget, LIMITS } from '../scripts/limits';
import { type DocumentData, documentData } from '../scripts/page-data';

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
        ${PAGE_API}.read(${JSON.stringify(budget)}))`,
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
      .evaluateHandle(`${PAGE_API}.element(${JSON.stringify(this.data.id)}, ${id})`)
      .catch(() => undefined);
    return handle?.asElement() ?? undefined;
  }
}
