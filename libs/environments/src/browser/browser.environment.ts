import { Browser } from '@world/browser';
import type { Settings } from '@world/config';
import type { Environment } from '@world/sdk';
import type { Store } from '@world/store';
import { checkOf } from '../check-of';
import { RENDER } from '../render-part';
import { actionCommands } from './action.commands';
import { readingCommands } from './reading.commands';
import { renderCommand } from './render.command';
import { TabPool } from './tab-pool';
import { tabCommands } from './tab.commands';

export const TABS_QUEUE = 'browser.tabs';

const NEEDS =
  'BROWSER_PATH or BROWSERLESS_URL, or install Chromium or Chrome (on Debian: apt-get install chromium)';
/** Added to the page's time limit, for starting Chromium and moving files to and from the workspace. */
const SPARE_SECONDS = 300;
const RENDERINGS_AT_ONCE = 4;

/** The agents' tabs, and the hidden environment that renders pages for `web open`. They share one browser. */
export function createBrowserEnvironments(settings: Settings, store: Store): Environment[] {
  const { path, memoryMb, timeoutSeconds } = settings.browser;
  const { browserlessUrl, browserlessToken, allowHosts } = settings.web;
  const browser = new Browser({ path, memoryMb, browserlessUrl, browserlessToken, allowHosts });
  const tabs = new TabPool(browser, settings, store);
  const shared = {
    serial: true,
    unwatchable: 'A watch would use your tab between your own commands. Watch web open instead.',
    paid: browser.isPaid,
    needs: browser.kind ? undefined : NEEDS,
    timeoutSeconds: timeoutSeconds + SPARE_SECONDS,
  };

  return [
    {
      name: 'browser',
      queue: TABS_QUEUE,
      summary: 'log in, fill forms, click',
      details:
        'Name a control by its reference, such as e12, or by its label. You stay signed in from one conversation to the next. To only read a page, web open is quicker.',
      defaultAction: 'open',
      mustBeNamed: true,
      commands: [...readingCommands(tabs), ...actionCommands(tabs), ...tabCommands(tabs)].map((command) => ({
        ...shared,
        ...command,
      })),
      leavesToOthers: (agentId) => !browser.kind || !tabs.hasRoomFor(agentId),
      async stop() {
        await tabs.closeAll();
        await browser.close();
      },
      check: async (signal) => [
        await checkOf('browser', `Set ${NEEDS}.`, browser.kind && browser.probe(signal)),
      ],
    },
    {
      name: RENDER.queue,
      queue: RENDER.queue,
      summary: 'pages for web open',
      concurrency: RENDERINGS_AT_ONCE,
      commands: [renderCommand(browser, settings)],
      leavesToOthers: () => browser.kind !== 'chromium',
      stop: () => browser.close(),
      check: () => Promise.resolve([]),
    },
  ];
}
