import type { Extraction } from './extract/extraction';
import { isPdf, isZip } from './extract/kinds';
import { parserPool } from './extract/parser-pool';
import { Cookies } from './fetch/cookies';
import { download } from './fetch/download';
import type { Download } from './fetch/download.types';
import { NotRendered, type Renderer } from './fetch/renderer';
import { parseWebUrl, resolveWebUrl } from './fetch/web-url';
import type { Limits } from './limits';
import { WebError } from './web-error';

const ACCEPT = 'text/html, application/xhtml+xml, */*;q=0.8';
const MAX_REFRESHES = 3;
const SET_UP_BROWSER = 'The operator can set BROWSERLESS_TOKEN or BROWSERLESS_URL to render such pages.';

export interface Page extends Pick<Extraction, 'anchors' | 'isMarkdown' | 'hasMoreProse'> {
  /** After redirects. */
  url: string;
  /** Markdown for HTML, and the text itself for the rest. */
  text: string;
  /** Why the text may be incomplete. */
  caveat?: string;
  /** It is a text file, with every character as it was sent. */
  isExact?: boolean;
  /** For the main content of an HTML page: reads everything visible from the same download. */
  readAll?: () => Promise<Page>;
}

export interface PageRequest extends Limits {
  /** Asks for everything visible, in place of the main content. */
  all?: boolean;
  /** In place of the reader's own browser. */
  renderer?: Renderer;
}

interface ReaderOptions {
  allowHosts?: readonly string[];
  browser?: Renderer;
  renderFirst?: boolean;
  noBrowserReason?: string;
}

type Reading = Extraction & Pick<Page, 'url' | 'readAll'>;

/** Turns an address into text, directly or through a browser. */
export class PageReader {
  constructor(private readonly options: ReaderOptions) {}

  async read(address: string, limits: PageRequest): Promise<Page> {
    const { renderer: browser = this.options.browser } = limits;
    const url = parseWebUrl(address);
    if (browser && this.options.renderFirst) {
      const rendered = await parse(await browser.render(url, limits), limits);
      // A browser has no text to give for a PDF.
      return pageOf(rendered.text ? rendered : await this.fetch(url, limits));
    }

    const direct = await this.fetch(url, limits);
    if (!direct.javascript) return pageOf(direct);
    if (!browser) return withoutScripts(direct, this.options.noBrowserReason);
    try {
      const rendered = await parse(await browser.render(new URL(direct.url), limits), limits);
      if (rendered.text.trim() || direct.javascript === 'required') return pageOf(rendered);
      return withoutScripts(direct, 'In a browser it showed nothing.');
    } catch (error) {
      if (error instanceof NotRendered) return withoutScripts(direct, error.message);
      throw error;
    }
  }

  private async fetch(
    url: URL,
    limits: PageRequest,
    cookies = new Cookies(),
    refreshes = 0,
  ): Promise<Reading> {
    const { allowHosts } = this.options;
    const maxBytes = Math.max(limits.maxBytes, limits.maxExactBytes ?? 0);
    const sent = cookies.headerFor(url);
    const reading = await parse(
      await download(url.href, { ...limits, maxBytes, allowHosts, accept: ACCEPT, cookies }),
      limits,
    );
    if (!reading.movedTo || refreshes === MAX_REFRESHES) return reading;
    const next = resolveWebUrl(reading.movedTo);
    // A page that reloads itself has something new to show only if it has set a cookie.
    if (reading.movedTo === reading.url && cookies.headerFor(next) === sent) return reading;
    return this.fetch(next, limits, cookies, refreshes + 1);
  }
}

async function parse(resource: Download, limits: PageRequest): Promise<Reading> {
  const exact = limits.maxExactBytes ? { maxParsedBytes: limits.maxBytes } : undefined;
  const extraction = await parserPool.extract({ ...resource, exact, all: limits.all }, limits);
  const mayHaveMore = !limits.all && extraction.isMarkdown && !isDocument(resource.bytes);
  const readAll = async () => pageOf(await parse(resource, { ...limits, all: true }));
  return {
    ...extraction,
    url: resource.url,
    isMarkdown: extraction.isMarkdown ?? isMarkdownFile(resource),
    readAll: mayHaveMore ? readAll : undefined,
  };
}

/** A PDF or an Office file, of which nothing is left out. */
function isDocument(bytes: Buffer): boolean {
  return isPdf(bytes) || isZip(bytes);
}

function isMarkdownFile({ url, contentType }: Download): boolean {
  return /^text\/(?:x-)?markdown/i.test(contentType) || /\.(?:md|markdown)$/i.test(new URL(url).pathname);
}

function pageOf({ url, text, isExact, isMarkdown, anchors, hasMoreProse, readAll }: Reading): Page {
  if (isExact) return { url, text, isExact };
  if (!text.trim()) throw new WebError('The page is empty: it has no text to read.');
  return { url, text, isMarkdown, anchors, hasMoreProse, readAll };
}

function withoutScripts(reading: Reading, remedy = SET_UP_BROWSER): Page {
  if (reading.javascript === 'required') throw new WebError(`The page needs JavaScript. ${remedy}`);
  return { ...pageOf(reading), caveat: `The page probably needs JavaScript to show more. ${remedy}` };
}
