import { MB } from '@world/common';
import type { Completer } from '@world/llm';
import type { Clients } from './clients';
import type { Limits } from './limits';
import type { Page, PageRequest } from './page-reader';
import { PAGE_LENGTH } from './paginate';
import { formatFindings } from './search/format-findings';
import { summarize, type Summary, type SummaryOptions } from './summarize';
import { WebError } from './web-error';
import { WEB_DEFAULTS, type WebOptions } from './web-options';

const MAX_EXACT_BYTES = 32 * MB;
const PAUSED = 'An operator has paused paid services, so it was not rendered.';

type ReadOptions = Pick<PageRequest, 'account' | 'all' | 'renderer'>;

interface SummaryRequest extends Pick<SummaryOptions, 'onText' | 'buffered' | 'onTokens'> {
  /** In place of `summaryModel`. */
  model?: Completer;
}

/**
 * Reads pages, summarises long ones, and searches. Making one loads and starts nothing.
 * Its methods fail with a `WebError`, a `VendorError` or the signal's reason.
 */
export class Web {
  private clients?: Promise<Clients>;
  private withoutFees?: Web;

  constructor(private readonly options: WebOptions = {}) {}

  get canSearch(): boolean {
    return Boolean(this.options.serperApiKey || this.options.searxngUrl);
  }

  get paysToSearch(): boolean {
    return Boolean(this.options.serperApiKey);
  }

  /** The same without Browserless, if that has a token and so may charge. */
  get unpaid(): Web {
    if (!this.options.browserlessToken) return this;
    return (this.withoutFees ??= new Web({
      ...this.options,
      browserlessToken: undefined,
      browserlessUrl: undefined,
      noBrowserReason: PAUSED,
    }));
  }

  /** The threads that reading needs are shared fairly between accounts. */
  async read(url: string, signal?: AbortSignal, options?: ReadOptions): Promise<Page> {
    const { reader } = await this.load();
    return reader.read(url, { ...this.limits(signal), ...options });
  }

  /** The same for a program to work on: a text file comes exactly as it is, and may be larger. */
  async readWhole(url: string, signal?: AbortSignal, options?: ReadOptions): Promise<Page> {
    const { reader } = await this.load();
    return reader.read(url, { ...this.limits(signal), maxExactBytes: MAX_EXACT_BYTES, ...options });
  }

  /** Gives nothing for text that fits one page, or when there is no summary model. */
  async summarize(
    text: string,
    signal?: AbortSignal,
    { model = this.options.summaryModel, ...listeners }: SummaryRequest = {},
  ): Promise<Summary | undefined> {
    const { summarySeconds = WEB_DEFAULTS.summarySeconds } = this.options;
    if (!model || text.length <= PAGE_LENGTH) return undefined;
    return summarize(model, text, { ...listeners, signal, timeoutMs: summarySeconds * 1000 });
  }

  /** Gives answers and results as compact text, or `''` if there are none. */
  async search(query: string, signal?: AbortSignal): Promise<string> {
    const { engine } = await this.load();
    if (!engine) throw new WebError('Searching needs SERPER_API_KEY or SEARXNG_URL.');
    return formatFindings(await engine.search(query, this.limits(signal)));
  }

  /** Says how a service is, spending nothing. Gives nothing if it is not set up. */
  async probe(service: 'engine' | 'browser', signal?: AbortSignal): Promise<string | undefined> {
    return (await this.load())[service]?.probe(this.limits(signal));
  }

  private load(): Promise<Clients> {
    return (this.clients ??= import('./clients.js').then(({ createClients }) => createClients(this.options)));
  }

  private limits(signal?: AbortSignal): Limits {
    const { timeoutSeconds = WEB_DEFAULTS.timeoutSeconds, maxMegabytes = WEB_DEFAULTS.maxMegabytes } =
      this.options;
    return { timeoutMs: timeoutSeconds * 1000, maxBytes: maxMegabytes * MB, signal };
  }
}
