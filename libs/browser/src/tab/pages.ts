import type { BrowserContext, Frame, Page, Request, Response } from 'playwright-core';
import type { BrowserError } from '../browser-error';
import type { Events } from './events';
import type { LoadFailures } from './load-failures';
import { Navigation } from './navigation';
import { TabPage } from './tab-page';

const MAX_PAGES = 5;
const POPUPS_PER_ACTION = 3;
/** How long a popup may take, once its server has answered, to become a page or a download. */
const POPUP_MS = 2000;
const HARMLESS = /^(?:about|blob|data|mailto|file|chrome[\w-]*):/;

/** The pages of one tab. Each but the first was opened by one before it, and the last is the current one. */
export class Pages {
  private readonly stack: TabPage[] = [];
  /** The first requests of popups, which have no page until they are answered, each with when to stop waiting. */
  private readonly opening = new Map<Request, { until: number; response?: Response }>();
  private popups = { left: 0, until: 0 };
  private popupFailure?: { error: BrowserError; at: number };

  constructor(
    private readonly context: BrowserContext,
    private readonly events: Events,
    private readonly failures: LoadFailures,
    private readonly onPage: (page: TabPage) => Promise<void>,
  ) {
    context.on('request', (request) => this.onRequest(request));
    context.on('response', (response) => {
      const request = response.request();
      if (this.opening.has(request)) {
        this.opening.set(request, { until: performance.now() + POPUP_MS, response });
      }
      this.ownerOf(request)?.navigation.onResponse(response);
      this.ownerOf(request)?.requests.onResponse(response);
    });
    context.on('download', (download) => {
      const page = download.page();
      if (this.hasOpener && page === this.current.page && page.url() === 'about:blank') close(page);
    });
    context.on('requestfinished', (request) => this.ownerOf(request)?.requests.onEnd(request));
    context.on('requestfailed', (request) => this.onFailure(request));
  }

  get current(): TabPage {
    return this.stack.at(-1)!;
  }

  get hasOpener(): boolean {
    return this.stack.length > 1;
  }

  get awaitsPopup(): boolean {
    return [...this.opening.values()].some(({ until }) => until > performance.now());
  }

  /** `onEmpty` hears when the only page has closed, a moment late, so that the session can first give a better reason. */
  async openFirst(onEmpty: () => void): Promise<void> {
    this.context.on('pageclose', (page) =>
      page === this.current?.page && !this.hasOpener ? setImmediate(onEmpty) : this.onClose(page),
    );
    await this.add(await this.context.newPage());
    this.context.on('page', (page) => this.onPopup(page));
  }

  /** A popup is followed only for a while after an action. Any other is closed. */
  allowPopups(forMs: number): void {
    this.popups = { left: POPUPS_PER_ACTION, until: performance.now() + forMs };
    this.opening.clear();
  }

  /** Of the current page or of a popup, if it could not be loaded since that time. */
  failureSince(time: number): BrowserError | undefined {
    return [this.current.navigation.failure, this.popupFailure].find(
      (failure) => failure && failure.at > time,
    )?.error;
  }

  closeCurrent(): void {
    close(this.stack.pop()!.page);
  }

  private add(page: Page): Promise<void> {
    const added = new TabPage(page, new Navigation(this.events, this.failures));
    this.stack.push(added);
    page.on('filechooser', () => {
      // An upload listens too.
      if ((page as Page & NodeJS.EventEmitter).listenerCount('filechooser') > 1) return;
      this.events.add('The page asks for a file. To give it one, use `browser upload` on that control.');
    });
    page.on('websocket', (socket) => socket.on('socketerror', () => this.onRefused(new URL(socket.url()))));
    page.on('framenavigated', (frame) => {
      if (!frame.parentFrame() && added.navigation.onNavigated(frame.url())) added.requests.onNewDocument();
    });
    return this.onPage(added);
  }

  private onPopup(page: Page): void {
    const first = [...this.opening].findLast(([request]) => frameOf(request)?.page() === page);
    this.opening.clear();
    if (page.url().startsWith('chrome-error:')) return close(page);
    if (performance.now() > this.popups.until || this.popups.left-- <= 0) {
      this.events.add(`The page opened ${page.url()} in a new tab unasked, which was closed.`);
      return close(page);
    }
    if (this.stack.length >= MAX_PAGES) {
      close(this.stack.shift()!.page);
      this.events.add(`The oldest tab was closed, since at most ${MAX_PAGES} stay open.`);
    }
    this.events.add('A new tab opened, and is shown here. `browser back` closes it.');
    // It may close itself at once.
    this.add(page).catch(() => undefined);
    if (!first) return;
    const [request, { response }] = first;
    const { navigation } = this.current;
    navigation.onRequest(request);
    if (response) navigation.onResponse(response);
    if (page.url() !== 'about:blank') navigation.onNavigated(page.url());
  }

  private onClose(page: Page): void {
    const closed = this.stack.find((open) => open.page === page);
    if (!closed) return;
    if (closed === this.current) this.events.add('The new tab closed itself. This is the tab before it.');
    this.stack.splice(this.stack.indexOf(closed), 1);
    this.current.navigation.activeAt = performance.now();
  }

  private onRequest(request: Request): void {
    const frame = frameOf(request);
    const owner = this.ownerOf(request);
    if (!request.url().startsWith('http')) {
      if (owner && request.isNavigationRequest() && !HARMLESS.test(request.url())) owner.isBlocked = true;
      return;
    }
    if (!request.isNavigationRequest() || frame?.parentFrame()) return owner?.requests.onStart(request);
    if (owner) return owner.navigation.onRequest(request);
    if (frame || performance.now() > this.popups.until) return;
    const earlier = request.redirectedFrom();
    if (earlier) this.opening.delete(earlier);
    this.opening.set(request, { until: Infinity });
  }

  private onFailure(request: Request): void {
    this.ownerOf(request)?.navigation.onFailure(request);
    this.ownerOf(request)?.requests.onEnd(request);
    const errorText = request.failure()?.errorText ?? '';
    if (!this.opening.delete(request)) {
      if (!request.isNavigationRequest() || frameOf(request)?.parentFrame()) {
        this.onRefused(new URL(request.url()));
      }
      return;
    }
    this.current.navigation.activeAt = performance.now();
    if (errorText.includes('ERR_ABORTED')) return;
    this.popupFailure = {
      error: this.failures.explain(new URL(request.url()), errorText),
      at: performance.now(),
    };
  }

  private onRefused(url: URL): void {
    const refusal = this.failures.refusalOf(url);
    if (refusal) this.events.addRefusal(url.host, refusal);
  }

  private ownerOf(request: Request): TabPage | undefined {
    const owner = frameOf(request)?.page();
    return this.stack.find(({ page }) => page === owner);
  }
}

/** A service worker's request has none, nor has the first of a popup. */
function frameOf(request: Request): Frame | undefined {
  try {
    return request.frame();
  } catch {
    return undefined;
  }
}

function close(page: Page): void {
  page.close().catch(() => undefined);
}
