import type { ChatModel } from '@world/llm';

export const WEB_DEFAULTS = { timeoutSeconds: 20, summarySeconds: 45, maxMegabytes: 10 };

export const BROWSERLESS_URL = 'https://production-sfo.browserless.io';

export interface WebOptions {
  /** `host` or `host:port` that may be fetched although they are not public. */
  allowHosts?: readonly string[];
  /** Serper searches if it has a key, else SearXNG if it has a URL. */
  serperApiKey?: string;
  serperBaseUrl?: string;
  searxngUrl?: string;
  /** Either of these sets Browserless up. */
  browserlessToken?: string;
  browserlessUrl?: string;
  /** Sends every page to Browserless when it is set up, and not only those that need JavaScript. */
  renderFirst?: boolean;
  /** Said of a page that needs JavaScript when there is no Browserless. Default: how to set it up. */
  noBrowserReason?: string;
  summaryModel?: ChatModel;
  /** For one download, rendering or search. */
  timeoutSeconds?: number;
  /** For all the calls of one summary. */
  summarySeconds?: number;
  /** The largest page, after decompression. */
  maxMegabytes?: number;
}
