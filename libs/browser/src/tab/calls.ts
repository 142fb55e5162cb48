import { formatDuration, shorten, sleep, withDeadline } from '@world/common';
import { BrowserError } from '../browser-error';
import { Call } from './call';
import type { Dialogs } from './dialogs';
import type { Pages } from './pages';

/** A page hangs if, when the time is up, it has been silent for this long, or for half of the time. */
const HUNG_MS = 10_000;
const PING_MS = 200;
const MAX_QUOTED = 3000;
const LATE = new Error('The time is up.');
const MAY_HAVE = 'The action may have reached the page.';

interface CallsOptions {
  timeoutMs: number;
  pages: Pages;
  dialogs: Dialogs;
  /** Aborts, with a clause as its reason, when the tab is gone. */
  ended: AbortSignal;
  onHung: (reason: string) => void;
  hide: (text: string) => string;
}

/** Gives each call on a tab its deadline, and turns whatever goes wrong in it into an error that is fit for a screen. */
export class Calls {
  private answeredAt = 0;

  constructor(private readonly options: CallsOptions) {}

  async run<Value>(signal: AbortSignal | undefined, work: (call: Call) => Promise<Value>): Promise<Value> {
    const { timeoutMs, dialogs, ended } = this.options;
    const over = new AbortController();
    const call = new Call(over.signal, timeoutMs);
    const stop = () => over.abort(signal?.aborted ? signal.reason : ended.reason);
    for (const cause of [signal, ended]) cause?.addEventListener('abort', stop);
    if (signal?.aborted || ended.aborted) stop();
    dialogs.resetCount();
    try {
      return await withDeadline({ timeoutMs, late: () => LATE, signal: over.signal }, () => {
        this.keepPinging(over.signal).catch(() => undefined);
        return work(call);
      });
    } catch (error) {
      if (error === LATE && this.isHung()) this.options.onHung('its page stopped responding');
      if (signal?.aborted && !call.isSent) throw signal.reason;
      throw this.hidden(this.explain(error, call.isSent));
    } finally {
      for (const cause of [signal, ended]) cause?.removeEventListener('abort', stop);
      over.abort();
    }
  }

  private async keepPinging(signal: AbortSignal): Promise<void> {
    for (;;) {
      this.answeredAt = performance.now();
      await sleep(PING_MS, signal);
      await this.options.pages.current.ping().catch(() => undefined);
    }
  }

  /** A page also answers nothing while it shows a dialog or waits for a slow server. */
  private isHung(): boolean {
    const { timeoutMs, pages, dialogs } = this.options;
    const { waitsForServer, activeAt } = pages.current.navigation;
    const silentMs = performance.now() - Math.max(this.answeredAt, activeAt);
    return !dialogs.open && !waitsForServer && silentMs >= Math.min(HUNG_MS, timeoutMs / 2);
  }

  private explain(error: unknown, uncertain: boolean): BrowserError {
    const { ended, timeoutMs } = this.options;
    const failure = (message: string, code?: string) =>
      new BrowserError(uncertain ? `${message} ${MAY_HAVE}` : message, { uncertain, code });
    if (ended.aborted) return failure(`The tab was closed, since ${String(ended.reason)}.`, 'lost');
    if (error instanceof BrowserError) return error;
    if (error === LATE) {
      return failure(
        `The page took more than ${formatDuration(timeoutMs)} (BROWSER_TIMEOUT_SECONDS).`,
        'timeout',
      );
    }
    return failure(
      uncertain ? 'The command was cut short.' : 'The page changed meanwhile, and nothing was done.',
    );
  }

  private hidden({ message, options }: BrowserError): BrowserError {
    const { hide } = this.options;
    const quoted = options.quoted && shorten(hide(options.quoted), MAX_QUOTED);
    return new BrowserError(hide(message), { ...options, quoted });
  }
}
