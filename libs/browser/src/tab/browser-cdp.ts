import type { Browser, CDPSession } from 'playwright-core';

interface Header {
  name: string;
  value: string;
}

const sessions = new WeakMap<Browser, Promise<CDPSession>>();

/**
 * A session with the whole browser, since one with a page would be too late for a popup's first request. It hears how
 * downloads grow, turns PDFs into downloads, and stops redirects that would start another program.
 */
export function browserCdpOf(browser: Browser): Promise<CDPSession> {
  if (!sessions.has(browser)) sessions.set(browser, start(browser));
  return sessions.get(browser)!;
}

async function start(browser: Browser): Promise<CDPSession> {
  const cdp = await browser.newBrowserCDPSession();
  // Each tab listens.
  (cdp as CDPSession & NodeJS.EventEmitter).setMaxListeners(0);
  cdp.on('Fetch.requestPaused', ({ requestId, responseStatusCode = 0, responseHeaders = [] }) => {
    pass(cdp, requestId, responseStatusCode, responseHeaders).catch(() => undefined);
  });
  // This names no context, so it is about the default one, which no tab uses. The events are about all of them.
  await cdp.send('Browser.setDownloadBehavior', { behavior: 'deny', eventsEnabled: true });
  await cdp.send('Fetch.enable', { patterns: [{ resourceType: 'Document', requestStage: 'Response' }] });
  return cdp;
}

function pass(cdp: CDPSession, requestId: string, status: number, headers: Header[]): Promise<unknown> {
  const valueOf = (wanted: string) => headers.find(({ name }) => name.toLowerCase() === wanted)?.value ?? '';
  if (status >= 300 && status < 400 && /^(?!https?:)[a-z][a-z\d+.-]*:/i.test(valueOf('location'))) {
    return cdp.send('Fetch.failRequest', { requestId, errorReason: 'BlockedByClient' });
  }
  if (status !== 200 || !/^(?:application|text)\/pdf/i.test(valueOf('content-type'))) {
    return cdp.send('Fetch.continueRequest', { requestId });
  }
  const value = `attachment; ${valueOf('content-disposition').replace(/^(?:inline|attachment) *;?/i, '')}`;
  const others = headers.filter(({ name }) => name.toLowerCase() !== 'content-disposition');
  const responseHeaders = [...others, { name: 'Content-Disposition', value }];
  return cdp.send('Fetch.continueResponse', { requestId, responseCode: status, responseHeaders });
}
