import { within } from '@world/common';
import type { CDPSession, Frame, Page } from 'playwright-core';
import { PAGE_API } from '../scripts';
import type { Activity, ActivityWatch } from '../scripts/types';
import type { Navigation } from './navigation';
import { Requests } from './requests';

const MAX_FRAMES = 10;
/** A frame that hangs, or has yet to load, must not hold its page up. */
const FRAME_MS = 250;

/** One page of a tab, with what is known of its loading. */
export class TabPage {
  readonly requests = new Requests();
  readonly cdp: Promise<CDPSession>;
  /** A frame got to an address such as `tel:`, and Chromium ignores input while it asks about that. */
  isBlocked = false;
  private readonly silentFrames = new WeakSet<Frame>();

  constructor(
    readonly page: Page,
    readonly navigation: Navigation,
  ) {
    this.cdp = page.context().newCDPSession(page);
    this.cdp.catch(() => undefined);
  }

  get url(): string {
    return this.navigation.failure?.url ?? this.page.url();
  }

  /** Resolves once the page has a moment for it. */
  async ping(): Promise<void> {
    await (await this.cdp).send('Runtime.evaluate', { expression: '0' });
  }

  async beforeAction(): Promise<void> {
    await this.askFrames('beforeAction');
    this.requests.beforeAction();
  }

  /** Of each frame that answers. It is undefined if the document went away meanwhile. */
  async activity(): Promise<Activity[] | undefined> {
    const [main, ...others] = await this.askFrames('read');
    return main && [main, ...others.filter((activity) => activity !== undefined)];
  }

  async stopLoading(): Promise<void> {
    await (await this.cdp).send('Page.stopLoading');
  }

  async hasEarlierPage(): Promise<boolean> {
    const { currentIndex, entries } = await (await this.cdp).send('Page.getNavigationHistory');
    return currentIndex > 0 && entries[currentIndex - 1]!.url !== 'about:blank';
  }

  private askFrames(method: keyof ActivityWatch): Promise<(Activity | undefined)[]> {
    const ask = (frame: Frame) =>
      frame.evaluate<Activity | undefined>(`${PAGE_API}.activity.${method}()`).catch(() => undefined);
    const askInner = (frame: Frame) => {
      this.silentFrames.add(frame);
      return within(
        FRAME_MS,
        ask(frame).finally(() => this.silentFrames.delete(frame)),
      );
    };
    const inner = this.page.frames().filter((frame) => frame.parentFrame() && !this.silentFrames.has(frame));
    return Promise.all([ask(this.page.mainFrame()), ...inner.slice(0, MAX_FRAMES).map(askInner)]);
  }
}
