import { type Browser, BrowserError } from '@world/browser';
import { MB } from '@world/common';
import type { Settings } from '@world/config';
import { type Command, CommandError } from '@world/sdk';
import { parseWebUrl, WebError } from '@world/web';
import { packPage, RENDER } from '../render-part';

/** Added to the page's time limit, for starting Chromium. */
const SPARE_SECONDS = 100;

/** The part of `web open` that needs Chromium. That command speaks to Browserless by itself. */
export function renderCommand(
  browser: Browser,
  { web: { timeoutSeconds, maxMegabytes } }: Settings,
): Command {
  return {
    name: RENDER.action,
    summary: 'Give the HTML of a page once its scripts have run',
    text: { name: 'url', kind: 'url' },
    example: 'browser.render render https://example.com',
    effect: 'read',
    needs: browser.kind === 'chromium' ? undefined : 'BROWSER_PATH',
    timeoutSeconds: timeoutSeconds + SPARE_SECONDS,

    async run({ text }, { agent: { account }, signal }) {
      const limits = { timeoutMs: timeoutSeconds * 1000, maxBytes: maxMegabytes * MB, account, signal };
      try {
        return { bytes: packPage(await browser.render(parseWebUrl(text), limits)) };
      } catch (error) {
        if (error instanceof WebError || error instanceof BrowserError) throw new CommandError(error.message);
        throw error;
      }
    },
  };
}
