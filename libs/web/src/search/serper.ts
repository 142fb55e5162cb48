import { callVendor, httpError, type Vendor } from '@world/http';
import type { Limits } from '../limits';
import { asText, type Findings, joinText, objectsIn, parseReply, type SearchEngine } from './search-engine';

/** Google, through serper.dev. */
export class Serper implements SearchEngine {
  private readonly vendor: Vendor;

  constructor(
    private readonly apiKey: string,
    private readonly baseUrl = 'https://google.serper.dev',
  ) {
    const settings = { apiKey: 'SERPER_API_KEY', baseUrl: 'SERPER_BASE_URL' };
    this.vendor = { name: 'Serper', settings, secrets: [apiKey] };
  }

  async search(query: string, limits: Limits): Promise<Findings> {
    const { baseUrl, vendor } = this;
    const reply = await callVendor(vendor, {
      ...limits,
      method: 'POST',
      url: `${baseUrl.replace(/\/+$/, '')}/search`,
      headers: { 'X-API-KEY': this.apiKey },
      body: { q: query },
    });
    if (reply.status !== 200) throw httpError(vendor, reply);

    const { answerBox, knowledgeGraph, organic } = parseReply(vendor, reply.body);
    return {
      answers: [
        ...objectsIn(answerBox).map((box) => ({
          title: asText(box.title),
          url: asText(box.link),
          snippet: joinText(' — ', box.answer, box.snippet),
        })),
        ...objectsIn(knowledgeGraph).map((panel) => ({
          title: joinText(', ', panel.title, panel.type),
          url: asText(panel.website),
          snippet: joinText(' ', panel.description, factsOf(panel.attributes)),
        })),
      ],
      results: objectsIn(organic).map((result) => ({
        title: asText(result.title),
        url: asText(result.link),
        snippet: joinText(' — ', result.date, result.snippet),
      })),
    };
  }

  async probe(limits: Limits): Promise<string> {
    const reply = await callVendor(this.vendor, { ...limits, url: this.baseUrl });
    if (reply.status >= 500) throw httpError(this.vendor, reply);
    return 'Serper answers. Its key is not tried, since that costs a credit.';
  }
}

function factsOf(attributes: unknown): string {
  const facts = objectsIn(attributes).flatMap((facts) => Object.entries(facts));
  return facts.map((fact) => joinText(': ', ...fact)).join('; ');
}
