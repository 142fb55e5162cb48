import { oneLine } from '@world/common';
import { callVendor, httpError, type Vendor, VendorError, type VendorReply } from '@world/http';
import type { Limits } from '../limits';
import { asText, type Findings, joinText, objectsIn, parseReply, type SearchEngine } from './search-engine';

const VENDOR: Vendor = { name: 'SearXNG', settings: { baseUrl: 'SEARXNG_URL' } };

/** Words that SearXNG would take as orders: `!engine`, `!!bang`, `:language` and `<timeout`. */
const ORDERS = /(?<=^|\s)[!:<]\S+/g;

export class Searxng implements SearchEngine {
  private readonly url: string;

  constructor(baseUrl: string) {
    this.url = `${baseUrl.replace(/(?:\/search)?\/*$/, '')}/search`;
  }

  async search(query: string, limits: Limits): Promise<Findings> {
    const reply = await this.ask(query.replace(ORDERS, '"$&"'), limits);
    if (reply.status !== 200) throw failure(reply);

    const { answers, infoboxes, results, unresponsive_engines: failed } = parseReply(VENDOR, reply.body);
    const findings = {
      answers: [
        ...objectsIn(answers).map(({ answer, url }) => ({ url: asText(url), snippet: asText(answer) })),
        ...objectsIn(infoboxes).map((box) => ({ title: asText(box.infobox), snippet: asText(box.content) })),
      ].filter(({ snippet }) => snippet),
      results: objectsIn(results)
        .map(({ title, url, content }) => ({
          title: asText(title),
          url: asText(url),
          snippet: asText(content),
        }))
        .filter(({ url }) => url),
    };
    const isEmpty = findings.answers.length + findings.results.length === 0;
    if (isEmpty && Array.isArray(failed) && failed.length > 0) throw outage(failed);
    return findings;
  }

  /** An empty query reaches no engine, and gets 400 only once JSON is known to be on. */
  async probe(limits: Limits): Promise<string> {
    const reply = await this.ask('', limits);
    if (reply.status !== 400 && reply.status !== 200) throw failure(reply);
    return 'SearXNG answers, with JSON on.';
  }

  private ask(q: string, limits: Limits): Promise<VendorReply> {
    return callVendor(VENDOR, { ...limits, url: this.url, query: { q, format: 'json' } });
  }
}

function failure(reply: VendorReply): VendorError {
  if (reply.status !== 403) return httpError(VENDOR, reply);
  return new VendorError(
    'auth',
    'SearXNG has its JSON format turned off (HTTP 403). Add json to search.formats in its settings.yml.',
  );
}

function outage(engines: unknown[]): VendorError {
  const reasons = engines.map((engine) => joinText(': ', ...[engine].flat())).join(', ');
  return new VendorError(
    'server',
    `SearXNG could not search, as its engines are unavailable (${oneLine(reasons, 300)}). Try again later.`,
  );
}
