import { withDeadline } from '@world/common';
import type { Download, Limits } from '@world/web';
import { BrowserError } from '../browser-error';
import { BrowserlessEngine, type BrowserlessOptions } from './browserless.engine';
import { ChromiumEngine, type ChromiumOptions } from './chromium.engine';
import { findChromium } from './find-chromium';
import { render } from './render';
import type { Engine, Session, SessionOptions } from './session';

const OPEN_MS = 90_000;
const NONE =
  'There is no browser. The operator can install Chromium or Chrome, or set BROWSERLESS_TOKEN or BROWSERLESS_URL.';

interface BrowserOptions extends ChromiumOptions, BrowserlessOptions {
  /** Chromium or Chrome, or `off`. Default: the first that is found. */
  path?: string;
}

/** Opens sessions whose every request passes the address guard. Making one starts nothing. */
export class Browser {
  /** Absent if none is set up. A wrong `path` counts as set up, so that its first use can say what is wrong. */
  readonly kind?: 'chromium' | 'browserless';
  private readonly engine?: Engine;

  constructor(private readonly options: BrowserOptions) {
    const path = findChromium(options.path);
    if (path || (options.path && options.path !== 'off')) {
      this.kind = 'chromium';
      if (path) this.engine = new ChromiumEngine(path, options);
    } else if (options.browserlessUrl || options.browserlessToken) {
      this.kind = 'browserless';
      this.engine = new BrowserlessEngine(options);
    }
  }

  get isPaid(): boolean {
    return this.kind === 'browserless' && Boolean(this.options.browserlessToken);
  }

  async openSession(options: SessionOptions = {}): Promise<Session> {
    const { signal } = options;
    signal?.throwIfAborted();
    const opening = this.requireEngine().open(options);
    const late = () => new BrowserError('The browser did not answer in time.', { transient: true });
    try {
      return await withDeadline({ timeoutMs: OPEN_MS, late, signal }, () => opening);
    } catch (error) {
      opening.then((session) => session.close()).catch(() => undefined);
      if (error instanceof BrowserError || signal?.aborted) throw error;
      throw new BrowserError('The browser could not open a tab.', { transient: true });
    }
  }

  /**
   * Gives a page's HTML once its scripts have run, from a session of its own with no cookies.
   * It fails with a `WebError` because of the page, and with a `BrowserError` because of the browser.
   */
  render(url: URL, limits: Limits): Promise<Download> {
    return render((options) => this.openSession(options), url, limits);
  }

  /** Says how the browser is, having opened a session in it. */
  async probe(signal?: AbortSignal): Promise<string> {
    const session = await this.openSession({ signal });
    const version = session.context.browser()!.version();
    await session.close();
    return this.requireEngine().describe(version);
  }

  async close(): Promise<void> {
    await this.engine?.close();
  }

  private requireEngine(): Engine {
    if (this.engine) return this.engine;
    if (!this.kind) throw new BrowserError(NONE);
    throw new BrowserError(
      `BROWSER_PATH is ${this.options.path}, which is not a program that can be run. ` +
        'The operator can set it to the path of Chromium or Chrome, or to off.',
    );
  }
}
