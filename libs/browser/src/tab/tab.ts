import { within } from '@world/common';
import { BrowserError } from '../browser-error';
import type { Browser } from '../engine/browser';
import type { Session, StorageState } from '../engine/session';
import { Actor } from './actor';
import type { Call } from './call';
import { Calls } from './calls';
import { type HttpLogin, HttpLogins } from './http-logins';
import { LoadFailures } from './load-failures';
import { goBack, goTo, requireWebUrl } from './moves';
import { createParts, type Parts } from './parts';
import { takeScreenshot } from './screenshot';
import { settle } from './settle';
import type { ActedView, Action, FinishedDownload, Review, TabOptions, View } from './types';
import { unusable } from './viewer';

const SET_UP_MS = 60_000;

/** One agent's tab, with the popups that it leads to. Calls on it come one at a time. */
export class Tab {
  private readonly ended = new AbortController();
  private readonly logins = new HttpLogins();
  private readonly calls: Calls;
  private readonly actor: Actor;

  private constructor(
    private readonly session: Session,
    private readonly parts: Parts,
    private readonly options: TabOptions,
  ) {
    const onHung = (reason: string) => this.lose(reason);
    this.calls = new Calls({ ...parts, timeoutMs: options.timeoutMs, ended: this.ended.signal, onHung });
    this.actor = new Actor(parts);
  }

  static async open(browser: Browser, options: TabOptions): Promise<Tab> {
    const { account, storageState, signal } = options;
    const failures = new LoadFailures();
    let tab: Tab | undefined;
    const onLost = (reason: string) => tab?.lose(reason);
    const onRefusal = (url: URL, message: string) => failures.onRefusal(url, message);
    const session = await browser.openSession({ account, storageState, signal, onRefusal, onLost });
    const creating = createParts(session.context, options, failures, () => onLost('its page closed'));
    const parts = await within(SET_UP_MS, creating, signal).catch(() => undefined);
    if (parts) return (tab = new Tab(session, parts, options));
    await session.close();
    signal?.throwIfAborted();
    throw new BrowserError('The browser could not open a tab.', { transient: true });
  }

  get nextRef(): number {
    return this.parts.reader.nextRef;
  }

  get url(): string {
    return this.parts.hide(this.parts.pages.current.url);
  }

  /** The names of finished downloads that have not been taken. */
  get waitingDownloads(): readonly string[] {
    return this.parts.downloads.waiting;
  }

  async goto(url: URL, signal?: AbortSignal, login?: HttpLogin): Promise<View> {
    requireWebUrl(url);
    if (login?.password) this.parts.passwords.addFilled(login.password);
    return this.leave(signal, async (call) => {
      if (login) await this.logins.add(this.session.context, url, login);
      await goTo(call, this.parts.pages, url);
    });
  }

  back(signal?: AbortSignal): Promise<View> {
    return this.leave(signal, (call) => goBack(call, this.parts.pages));
  }

  look(signal?: AbortSignal): Promise<View> {
    return this.call(signal, async (call) => {
      if (this.parts.pages.current.navigation.pending) await settle(call, this.parts);
      return this.parts.viewer.view(call);
    });
  }

  /** Changes nothing, and throws as `act` would for a control that does not fit. */
  review(action: Action, signal?: AbortSignal): Promise<Review> {
    return this.call(signal, async (call) => (await this.actor.plan(call, action)).review());
  }

  /** Acts once at most. With `expectedState` from a review, it acts only if that still holds. */
  act(action: Action, signal?: AbortSignal, expectedState?: string): Promise<ActedView> {
    return this.call(signal, (call) => this.actor.act(call, action, expectedState));
  }

  screenshot(signal?: AbortSignal): Promise<Buffer> {
    const { viewer, pages, dialogs } = this.parts;
    return this.call(signal, async (call) => {
      const screen = await viewer.read(call);
      if (screen.kind !== 'page') throw unusable(screen);
      const taking = takeScreenshot(pages.current.page, screen.snapshot, call.signal);
      const picture = await within(Infinity, taking, dialogs.opened);
      if (!picture) throw new BrowserError('The page opened a dialog meanwhile. `browser look` shows it.');
      return picture;
    });
  }

  takeDownloads(): FinishedDownload[] {
    return this.parts.downloads.take();
  }

  /** Cookies and localStorage. It asks nothing of the page. */
  storageState(): Promise<StorageState> {
    return this.parts.storage.read().catch(() => {
      throw new BrowserError('The tab is closed.', { code: 'lost' });
    });
  }

  close(): Promise<void> {
    this.ended.abort('it was no longer needed');
    this.parts.downloads.close();
    return this.session.close();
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
    const { passwords, pages, failures, downloads, dialogs, viewer } = this.parts;
    return this.call(signal, async (call) => {
      passwords.setTyping(false);
      pages.allowPopups(0);
      failures.forget();
      downloads.beforeAction();
      await dialogs.whileLeaving(() => move(call));
      await settle(call, this.parts);
      const failure = pages.failureSince(call.startedAt);
      if (failure) throw failure;
      return viewer.view(call);
    });
  }
}
