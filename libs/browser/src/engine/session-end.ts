import { within } from '@world/common';
import type { BrowserContext } from 'playwright-core';

const CLOSE_MS = 2000;

interface SessionEnd {
  close: () => Promise<void>;
  /** Closes the session and tells its owner why, unless it is closed already. */
  lose: (reason: string) => void;
}

/** Ends a session once, whether its owner closes it, a page crashes or the browser goes away. */
export function sessionEnd(
  context: BrowserContext,
  {
    release,
    onLost,
    gone,
  }: { release: () => Promise<void>; onLost?: (reason: string) => void; gone: string },
): SessionEnd {
  let closed: Promise<void> | undefined;
  const close = () => (closed ??= within(CLOSE_MS, release()).catch(() => undefined));
  const lose = (reason: string) => {
    if (closed) return;
    void close();
    onLost?.(reason);
  };
  context.on('close', () => lose(gone));
  context.on('page', (page) => page.on('crash', () => lose('its page crashed')));
  return { close, lose };
}
