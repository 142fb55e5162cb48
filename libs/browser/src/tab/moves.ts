import { formatDuration, messageOf, within } from '@world/common';
import { BrowserError } from '../browser-error';
import type { Call } from './call';
import type { Pages } from './pages';
import type { TabPage } from './tab-page';

/** A page that reloads or redirects just then takes the place of the address that was asked for. */
const MAX_TRIES = 3;

export function requireWebUrl(url: URL): void {
  if (url.protocol !== 'http:' && url.protocol !== 'https:') {
    throw new BrowserError('The browser opens only http and https addresses.');
  }
}

export async function goTo(call: Call, { current }: Pages, url: URL): Promise<void> {
  await (current.navigation.pending ? current.stopLoading() : awaitPage(current));
  // Chromium's prompt about starting another program closes only when the tab leaves the site.
  if (current.isBlocked) await current.page.goto('about:blank', { signal: call.signal });
  current.isBlocked = false;
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    const { documents } = current.navigation;
    const failure = await move(call, current, (options) => current.page.goto(url.href, options));
    const hasMovedItself = current.navigation.pending || current.navigation.documents !== documents;
    if (!hasMovedItself || !/ERR_ABORTED|interrupted by another/.test(failure)) return;
  }
  throw new BrowserError(
    'The page kept going elsewhere by itself. Use `browser close`, and open the address again.',
  );
}

export async function goBack(call: Call, pages: Pages): Promise<void> {
  const { current } = pages;
  // As in any browser, going back from a page that has yet to arrive only stops it.
  if (current.navigation.waitsForServer && current.url !== 'about:blank') return current.stopLoading();
  if (await current.hasEarlierPage()) {
    await awaitPage(current);
    await move(call, current, (options) => current.page.goBack(options));
  } else if (pages.hasOpener) pages.closeCurrent();
  else throw new BrowserError('There is no page before this one.');
}

/** A page that hangs or is in a run of dialogs would hold the next one up, and its server would get the blame. */
function awaitPage(page: TabPage): Promise<unknown> {
  return within(Infinity, page.ping(), page.navigation.started).catch(() => undefined);
}

/**
 * Ends when the new document has begun, or has turned out to be a download or a failure, which the page then knows.
 * It gives Playwright's words for that, or none.
 */
async function move(
  call: Call,
  page: TabPage,
  start: (options: { waitUntil: 'commit'; timeout: number; signal: AbortSignal }) => Promise<unknown>,
): Promise<string> {
  const moving = start({ waitUntil: 'commit', timeout: 0, signal: call.signal }).then(
    () => '',
    (error: unknown) => {
      if (!/net::ERR_|Download is starting|interrupted by another/.test(messageOf(error))) throw error;
      return messageOf(error);
    },
  );
  const outcome = await within(call.waitingLeftMs, moving, call.signal);
  const { pending, waitsForServer } = page.navigation;
  if (outcome !== undefined || !waitsForServer) return moving;
  await page.stopLoading();
  const { host } = new URL(pending!.request.url());
  const limit = `The limit is ${formatDuration(call.timeoutMs)} (BROWSER_TIMEOUT_SECONDS).`;
  throw new BrowserError(`${host} did not answer in time. ${limit}`, { transient: true, code: 'timeout' });
}
