import { within } from '@world/common';
import { BrowserError } from '../browser-error';
import type { Browser } from '../engine/browser';
import type { Session, StorageState } from '../engine/session';
import { PageReader } from '../page/page-reader';
import type { Plan, Step } from './actions/plan';
import { planOnDialog, planOnPage, requireValid } from './actions/plan-action';
import type { Call } from './call';
import { Calls } from './calls';
import { Dialogs } from './dialogs';
import { Downloads } from './downloads';
import { Events } from './events';
import { LoadFailures } from './load-failures';
import { goBack, goTo, requireWebUrl } from './moves';
import { Pages } from './pages';
import { Passwords } from './passwords';
import { takeScreenshot } from './screenshot';
import { ACTIVITY_KEY, scripts } from './scripts';
import { settle } from './settle';
import { Storage } from './storage';
import type { ActedView, Action, FinishedDownload, Review, View } from './types';
import { unusable, Viewer } from './viewer';

const SET_UP_MS = 60_000;
const WAS_DONE = {
  click: 'The control was clicked',
  fill: 'The field was filled',
  select: 'The option was selected',
  press: 'The key was pressed',
  upload: 'The file was put in',
};

export interface TabOptions {
  account: string;
  storageState?: StorageState;
  /** The number of the first reference. */
  firstRef: number;
  /** For each call. */
  timeoutMs: number;
  maxDownloadBytes: number;
  /** Hides the installation's secrets. */
  hide: (text: string) => string;
  /** Ends the wait for the tab to open. */
  signal?: AbortSignal;
  /** Called once if the tab ends other than by `close`. `reason` is a clause, such as "its page crashed". */
  onLost: (reason: string) => void;
}

/** One agent's tab, with the popups that it leads to. Calls on it come one at a time. */
export class Tab {
  private readonly ended = new AbortController();
  private readonly passwords = new Passwords();
  private readonly failures = new LoadFailures();
  private readonly hide = (text: string) => this.passwords.hide(this.options.hide(text));
  private readonly events = new Events(this.hide);
  private readonly reader: PageReader;
  private readonly downloads: Downloads;
  private session!: Session;
  private storage!: Storage;
  private pages!: Pages;
  private dialogs!: Dialogs;
  private viewer!: Viewer;
  private calls!: Calls;

  private constructor(private readonly options: TabOptions) {
    const { hide, events, passwords } = this;
    const onPassword = (value: string) => passwords.addFound(value);
    this.reader = new PageReader({ firstRef: options.firstRef, hide, onPassword });
    this.downloads = new Downloads(options.maxDownloadBytes, events, hide);
  }

  static async open(browser: Browser, options: TabOptions): Promise<Tab> {
    const { account, storageState, signal } = options;
    const tab = new Tab(options);
    tab.session = await browser.openSession({
      account,
      storageState,
      signal,
      onRefusal: (url, message) => tab.failures.onRefusal(url, message),
      onLost: (reason) => tab.lose(reason),
    });
    const settingUp = tab.setUp().then(
      () => true,
      () => false,
    );
    if (await within(SET_UP_MS, settingUp, signal)) return tab;
    await tab.close();
    signal?.throwIfAborted();
    throw new BrowserError('The browser could not open a tab.', { transient: true });
  }

  get nextRef(): number {
    return this.reader.nextRef;
  }

  get url(): string {
    return this.hide(this.pages.current.url);
  }

  /** The names of finished downloads that have not been taken. */
  get waitingDownloads(): readonly string[] {
    return this.downloads.waiting;
  }

  async goto(url: URL, signal?: AbortSignal): Promise<View> {
    requireWebUrl(url);
    return this.leave(signal, (call) => goTo(call, this.pages, url));
  }

  back(signal?: AbortSignal): Promise<View> {
    return this.leave(signal, (call) => goBack(call, this.pages));
  }

  look(signal?: AbortSignal): Promise<View> {
    return this.call(signal, async (call) => {
      if (this.pages.current.navigation.pending) await this.settle(call);
      return this.viewer.view(call);
    });
  }

  /** Changes nothing, and throws as `act` would for a control that does not fit. */
  review(action: Action, signal?: AbortSignal): Promise<Review> {
    return this.call(signal, async (call) => (await this.plan(call, action)).review);
  }

  /** Acts once at most. With `expectedState` from a review, it acts only if that still holds. */
  act(action: Action, signal?: AbortSignal, expectedState?: string): Promise<ActedView> {
    return this.call(signal, async (call) => {
      const plan = await this.plan(call, action, expectedState);
      const { isSecret = false } = plan;
      this.passwords.setTyping(isSecret && action.kind === 'press');
      if (plan.password) this.passwords.addFilled(plan.password);
      const startedAt = await this.carryOut(call, plan);
      await this.settle(call);
      const failure = this.pages.failureSince(startedAt);
      if (failure) {
        const message = `${WAS_DONE[action.kind]}, but the page that it led to did not load. ${failure.message}`;
        throw new BrowserError(message, { quoted: plan.done, code: 'not_loaded' });
      }
      await this.check(call, plan);
      return { ...(await this.viewer.view(call, plan)), done: this.hide(plan.done), isSecret };
    });
  }

  screenshot(signal?: AbortSignal): Promise<Buffer> {
    return this.call(signal, async (call) => {
      const screen = await this.viewer.read(call);
      if (screen.kind !== 'page') throw unusable(screen);
      const taking = takeScreenshot(this.pages.current.page, screen.snapshot, call.signal);
      const picture = await within(Infinity, taking, this.dialogs.opened);
      if (!picture) throw new BrowserError('The page opened a dialog meanwhile. `browser look` shows it.');
      return picture;
    });
  }

  takeDownloads(): FinishedDownload[] {
    return this.downloads.take();
  }

  /** Cookies and localStorage. It asks nothing of the page. */
  async storageState(): Promise<StorageState> {
    return this.storage.read().catch(() => {
      throw new BrowserError('The tab is closed.', { code: 'lost' });
    });
  }

  close(): Promise<void> {
    this.ended.abort('it was no longer needed');
    this.downloads.close();
    return this.session.close();
  }

  private async setUp(): Promise<void> {
    const { events, failures, reader, hide } = this;
    const { context } = this.session;
    this.storage = new Storage(context, this.options.storageState);
    const pages = (this.pages = new Pages(context, events, failures, (page) => this.storage.watch(page)));
    const dialogs = (this.dialogs = new Dialogs(pages, events));
    this.viewer = new Viewer({ reader, pages, dialogs, events, hide });
    const onHung = (reason: string) => this.lose(reason);
    this.calls = new Calls({
      timeoutMs: this.options.timeoutMs,
      pages,
      dialogs,
      ended: this.ended.signal,
      onHung,
      hide,
    });
    context.on('dialog', (dialog) => dialogs.onDialog(dialog));
    context.on('dialogclosed', (dialog) => dialogs.onClosed(dialog));
    await Promise.all([reader.install(context), context.addInitScript(scripts.watchActivity, ACTIVITY_KEY)]);
    await pages.openFirst(() => this.lose('its page closed itself'));
    await this.downloads.watch(pages.current);
  }

  private lose(reason: string): void {
    if (this.ended.signal.aborted) return;
    this.ended.abort(reason);
    void this.close();
    this.options.onLost(reason);
  }

  private call<Value>(signal: AbortSignal | undefined, work: (call: Call) => Promise<Value>): Promise<Value> {
    return this.session.use(() => this.calls.run(signal, work));
  }

  private leave(signal: AbortSignal | undefined, move: (call: Call) => Promise<void>): Promise<View> {
    return this.call(signal, async (call) => {
      this.passwords.setTyping(false);
      this.pages.allowPopups(0);
      this.failures.forget();
      await this.dialogs.whileLeaving(() => move(call));
      await this.settle(call);
      const failure = this.pages.failureSince(call.startedAt);
      if (failure) throw failure;
      return this.viewer.view(call);
    });
  }

  private async plan(call: Call, given: Action, expectedState?: string): Promise<Plan> {
    const action = requireValid(given);
    const screen = await this.viewer.read(call);
    const changed = (quoted?: string) =>
      new BrowserError('The page has changed since this was approved, so nothing was done.', {
        code: 'changed',
        quoted,
      });
    let plan: Plan;
    try {
      if (screen.kind === 'dialog') plan = planOnDialog(action, screen.dialog, this.dialogs, this.hide);
      else if (screen.kind !== 'page') throw unusable(screen);
      else plan = await planOnPage(action, this.pages.current.page, screen.snapshot, this.hide);
    } catch (error) {
      throw expectedState !== undefined && error instanceof BrowserError
        ? changed(error.options.quoted)
        : error;
    }
    if (expectedState !== undefined && plan.review.state !== expectedState) throw changed();
    return plan;
  }

  /** Gives the time at which it began. A dialog that opens ends it, since the page then answers nothing. */
  private async carryOut(call: Call, plan: Plan): Promise<number> {
    const { pages, dialogs, events, hide } = this;
    const page = pages.current;
    const isOnDialog = dialogs.open !== undefined;
    const signal = isOnDialog ? call.signal : AbortSignal.any([call.signal, dialogs.opened]);
    const step: Step = {
      signal,
      send() {
        signal.throwIfAborted();
        call.isSent = true;
      },
      unsend: () => (call.isSent = false),
      tell: (sentence) => events.add(sentence),
      hide,
    };
    const startedAt = performance.now();
    const running = async () => {
      if (!isOnDialog) await page.beforeAction();
      this.failures.forget();
      pages.allowPopups(call.timeoutMs);
      await plan.run(step);
    };
    await within(Infinity, running(), signal).catch((error: unknown) => {
      // The action may well close its own page, as the last button of a popup does.
      if (!call.isSent || error instanceof BrowserError || !(page.page.isClosed() || signal.aborted))
        throw error;
    });
    call.signal.throwIfAborted();
    if (!call.isSent)
      throw new BrowserError('The page opened a dialog first, so nothing was done. `browser look` shows it.');
    return startedAt;
  }

  private async settle(call: Call): Promise<void> {
    const { pages, dialogs, downloads, events } = this;
    const unfinished = await settle(call, { pages, dialogs, downloads });
    if (unfinished && !pages.current.navigation.waitsForServer) events.add(unfinished);
    downloads.stopAwaiting();
  }

  private async check(call: Call, plan: Plan): Promise<void> {
    if (!plan.check || this.pages.current.navigation.pending) return;
    // It fails if the page has moved on, and then there is nothing to check.
    const checking = plan.check().catch(() => undefined);
    const problem = await within(call.timeoutMs / 10, checking, this.dialogs.opened);
    if (problem) this.events.add(problem);
  }
}
