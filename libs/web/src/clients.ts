import { Browserless } from './fetch/browserless';
import { PageReader } from './page-reader';
import type { SearchEngine } from './search/search-engine';
import { Searxng } from './search/searxng';
import { Serper } from './search/serper';
import type { WebOptions } from './web-options';

export interface Clients {
  engine?: SearchEngine;
  browser?: Browserless;
  reader: PageReader;
}

export function createClients(options: WebOptions): Clients {
  const { browserlessToken, browserlessUrl, allowHosts, renderFirst, noBrowserReason } = options;
  const browser =
    browserlessToken || browserlessUrl
      ? new Browserless(browserlessToken, browserlessUrl, allowHosts)
      : undefined;
  const reader = new PageReader({ allowHosts, browser, renderFirst, noBrowserReason });
  return { engine: engineOf(options), browser, reader };
}

function engineOf({ serperApiKey, serperBaseUrl, searxngUrl }: WebOptions): SearchEngine | undefined {
  if (serperApiKey) return new Serper(serperApiKey, serperBaseUrl);
  return searxngUrl ? new Searxng(searxngUrl) : undefined;
}
