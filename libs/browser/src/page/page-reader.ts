import { randomBytes } from 'node:crypto';
import type { BrowserContext, Page } from 'playwright-core';
import { BrowserError } from '../browser-error';
import { INIT_SCRIPT } from '../scripts';
import { readTree } from './read-tree';
import { Refs } from './refs';
import { Snapshot } from './snapshot';
import { Sanitizer } from './sanitizer';

export interface PageReaderOptions {
  /** The number of the first reference. */
  firstRef: number;
  /** Takes secrets out of text that will be shown. */
  hide: (text: string) => string;
  /** Is told the value of each password field, before anything of that read passes through `hide`. */
  onPassword: (value: string) => void;
}

/** Reads the pages of one tab into text and controls. */
export class PageReader {
  private readonly refs: Refs;
  private readonly digestKey = randomBytes(32);

  constructor(private readonly options: PageReaderOptions) {
    this.refs = new Refs(options.firstRef);
  }

  /** No reference is used twice, so the next tab must start from here. */
  get nextRef(): number {
    return this.refs.next;
  }

  /** Call it before the context opens its first page. */
  async install(context: BrowserContext): Promise<void> {
    await context.addInitScript(INIT_SCRIPT);
  }

  /** A reference for something outside the page, such as a button of a native dialog. */
  newRef(): string {
    return this.refs.create();
  }

  /** Waits for as long as the page's main frame is busy, so the caller sets the deadline. */
  async read(page: Page): Promise<Snapshot> {
    const tree = await readTree(page.mainFrame()).catch((error: unknown) => {
      if (error instanceof BrowserError) throw error;
      throw new BrowserError('The page could not be read. It may be loading another.', {
        code: 'unreadable',
        transient: true,
      });
    });
    for (const { isPassword, value } of tree.documents.flatMap(({ data }) => data.fields)) {
      if (isPassword && value) this.options.onPassword(value);
    }
    return new Snapshot(tree, this.refs, new Sanitizer((text) => this.options.hide(text)), this.digestKey);
  }
}
