import type { Browser, CDPSession } from 'playwright-core';

const sessions = new WeakMap<Browser, Promise<CDPSession>>();

/**
 * A session with the whole browser, which hears how downloads grow, and turns PDFs into downloads. A session with a page
 * would be too late for a popup's first request.
 */
export function downloadWatchOf(browser: Browser): Promise<CDPSession> {
  if (!sessions.has(browser)) sessions.set(browser, start(browser));
  return sessions.get(browser)!;
}

async function start(browser: Browser): Promise<CDPSession> {
  const cdp = await browser.newBrowserCDPSession();
  // Each tab listens.
  (cdp as CDPSession & NodeJS.EventEmitter).setMaxListeners(0);
  cdp.on('Fetch.requestPaused', ({ requestId, responseStatusCode, responseHeaders = [] }) => {
    const header = (wanted: string) => responseHeaders.find(({ name }) => name.toLowerCase() === wanted);
    const isPdf =
      responseStatusCode === 200 &&
      /^\s*(?:application|text)\/pdf/i.test(header('content-type')?.value ?? '');
    if (!isPdf) return void cdp.send('Fetch.continueRequest', { requestId }).catch(() => undefined);
    const old = header('content-disposition');
    const value = `attachment; ${old?.value.replace(/^\s*(?:inline|attachment)\s*;?/i, '') ?? ''}`;
    const headers = [
      ...responseHeaders.filter((other) => other !== old),
      { name: 'Content-Disposition', value },
    ];
    cdp
      .send('Fetch.continueResponse', { requestId, responseCode: 200, responseHeaders: headers })
      .catch(() => undefined);
  });
  // This names no context, so it is about the default one, which no tab uses. The events are about all of them.
  await cdp.send('Browser.setDownloadBehavior', { behavior: 'deny', eventsEnabled: true });
  await cdp.send('Fetch.enable', { patterns: [{ resourceType: 'Document', requestStage: 'Response' }] });
  return cdp;
}
