import type { BrowserContext, BrowserContextOptions } from 'playwright-core';

export type StorageState = Awaited<ReturnType<BrowserContext['storageState']>>;

export interface SessionOptions {
  /** Name look-ups are shared fairly between accounts. */
  account?: string;
  storageState?: StorageState;
  /** Ends the wait for the session, but not the session once it is open. */
  signal?: AbortSignal;
  /** Hears of each request that the guard refused or that could not connect. For https, `url` has no path. */
  onRefusal?: (url: URL, message: string) => void;
  /** Called once if the session ends by itself. `reason` is a clause, such as "its page crashed". */
  onLost?: (reason: string) => void;
}

/** Pages that share cookies with each other and with nothing else. */
export interface Session {
  readonly context: BrowserContext;
  /** Runs a command on the pages. Between such commands, a page that keeps a processor busy is paused. */
  use<Value>(work: () => Promise<Value>): Promise<Value>;
  /** Ends promptly, even with a page that hangs. */
  close(): Promise<void>;
}

/** Where sessions run. */
export interface Engine {
  open(options: SessionOptions): Promise<Session>;
  /** For `world doctor`, given the browser's version. */
  describe(version: string): string;
  close(): Promise<void>;
}

export function contextOptions({ storageState }: SessionOptions): BrowserContextOptions {
  return { storageState, viewport: { width: 1280, height: 800 }, acceptDownloads: true, permissions: [] };
}
