import { formatDuration, messageOf, within } from '@world/common';
import { BrowserError } from '../browser-error';
import type { Call } from './call';
import type { Pages } from './pages';
import type { TabPage } from './tab-page';

export function requireWebUrl(url: URL): void {
  if (url.protocol !== 'http:' && url.protocol !== 'https:') {
    throw new BrowserError('The browser opens only http and https addresses.');
  }
}

export function goTo(call: Call, { current }: Pages, url: URL): Promise<void> {
  return move(call, current, (options) => current.page.goto(url.href, options));
}

export async function goBack(call: Call, pages: Pages): Promise<void> {
  const { current } = pages;
  // As in any browser, going back from a page that has yet to arrive only stops it.
  if (current.navigation.waitsForServer) return current.stopLoading();
  if (await current.hasEarlierPage()) return move(call, current, (options) => current.page.goBack(options));
  if (!pages.hasOpener) throw new BrowserError('There is no page before this one.');
  pages.closeCurrent();
}

/** Ends when the new document has begun, or has turned out to be a download or a failure, which the page then knows. */
async function move(
  call: Call,
  page: TabPage,
  start: (options: { waitUntil: 'commit'; timeout: number; signal: AbortSignal }) => Promise<unknown>,
): Promise<void> {
  const moving = start({ waitUntil: 'commit', timeout: 0, signal: call.signal }).then(
    () => true,
    (error: unknown) => {
      if (/net::ERR_|Download is starting|interrupted by another navigation/.test(messageOf(error)))
        return true;
      throw error;
    },
  );
  if (await within(call.waitingLeftMs, moving, call.signal)) return;
  const { pending, waitsForServer } = page.navigation;
  if (!waitsForServer) return void (await moving);
  await page.stopLoading();
  throw new BrowserError(
    `${new URL(pending!.request.url()).host} did not answer in time. The limit is ${formatDuration(call.timeoutMs)} (BROWSER_TIMEOUT_SECONDS).`,
    { transient: true, code: 'timeout' },
  );
}
