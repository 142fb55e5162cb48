import { httpError, type Vendor } from '@world/llm';
import { callService, type Limits } from '../call-service';
import { asText, type Findings, joinText, objectsIn, parseReply, type SearchEngine } from './search-engine';

/** Google, through serper.dev. */
export class Serper implements SearchEngine {
  private readonly vendor: Vendor;

  constructor(
    private readonly apiKey: string,
    private readonly baseURL = 'https://google.serper.dev',
  ) {
    const settings = { apiKey: 'SERPER_API_KEY', baseUrl: 'SERPER_BASE_URL' };
    this.vendor = { name: 'Serper', settings, secrets: [apiKey] };
  }

  async search(query: string, limits: Limits): Promise<Findings> {
    const { baseURL, vendor } = this;
    const headers = { 'X-API-KEY': this.apiKey };
    const reply = await callService(
      vendor,
      { method: 'POST', baseURL, url: '/search', headers, data: { q: query } },
      limits,
    );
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
    const reply = await callService(this.vendor, { url: this.baseURL }, limits);
    if (reply.status >= 500) throw httpError(this.vendor, reply);
    return 'Serper answers. Its key is not tried, since that costs a credit.';
  }
}

function factsOf(attributes: unknown): string {
  const facts = objectsIn(attributes).flatMap((facts) => Object.entries(facts));
  return facts.map((fact) => joinText(': ', ...fact)).join('; ');
}
