import { findChromium } from '@world/browser';
import type { Settings } from '@world/config';
import { createChatModel, type Meter, metered } from '@world/llm';
import type { Environment } from '@world/sdk';
import type { Store } from '@world/store';
import { Web } from '@world/web';
import { checkOf } from '../check-of';
import { downloadCommand } from './download.command';
import { rendersWithBrowserless } from './job-renderer';
import { openCommand } from './open.command';
import { PageCopies } from './page-copies';
import { searchCommand } from './search.command';

export function createWeb(settings: Settings, store: Store): Environment {
  const choice = settings.models.forRole('summary');
  const model = choice && createChatModel(choice);
  const summaryModel = model && ((meter: Meter) => metered(model, choice, meter));
  const web = new Web(settings.web);

  return {
    name: 'web',
    synonyms: ['browse', 'internet', 'www'],
    summary: 'read pages, search',
    defaultAction: 'open',
    commands: [
      openCommand(web, settings, new PageCopies(store.pageCopies), summaryModel),
      searchCommand(web),
      downloadCommand(settings),
    ],
    check: (signal) =>
      Promise.all([
        checkOf('web search', 'Set SERPER_API_KEY or SEARXNG_URL.', web.probe('engine', signal)),
        checkOf(
          'web open: JavaScript',
          'This machine has no Chromium. Unless a browser worker has one, install it, or set BROWSERLESS_TOKEN or BROWSERLESS_URL. Other pages are read without it.',
          rendersWithBrowserless(settings) ? web.probe('browser', signal) : describeChromium(settings),
        ),
      ]),
  };
}

function describeChromium({ browser }: Settings): Promise<string | undefined> {
  return Promise.resolve(
    findChromium(browser.path) && 'Chromium renders such pages. The row "browser" says how it is.',
  );
}
