import type { BrowserContext, Frame, Page } from 'playwright-core';

/**
 * A session keeps IndexedDB and caches in the memory of Chromium's main process, which all sessions share and where
 * the watchdog cannot tell them apart. So each origin that a page loads gets a quota.
 */
export function limitStorage(context: BrowserContext, quotaSize: number): void {
  context.on('page', (page) => limitPage(page, quotaSize));
}

function limitPage(page: Page, quotaSize: number): void {
  const connecting = page.context().newCDPSession(page);
  const limited = new Set<string>();
  const limit = (frame: Frame) => {
    const origin = URL.parse(frame.url())?.origin ?? 'null';
    if (limited.has(origin)) return;
    limited.add(origin);
    // It fails for a page that has closed, and for an origin such as that of about:blank, which can store nothing.
    connecting
      .then((cdp) => cdp.send('Storage.overrideQuotaForOrigin', { origin, quotaSize }))
      .catch(() => undefined);
  };
  page.on('framenavigated', limit).frames().forEach(limit);
}
