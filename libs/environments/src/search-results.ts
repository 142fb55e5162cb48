import { aside, outside, type Result } from '@world/sdk';
import type { Web } from '@world/web';
import { offerFirstLink } from './open-hint';

/** The screen of `web search`, which `search query` also gives when it has no Perplexity. */
export async function searchResults(web: Web, query: string, signal: AbortSignal): Promise<Result> {
  const results = await web.search(query, signal);
  if (!results) return { output: aside('No results. Try fewer or other words.') };
  return { output: outside('web search', results), hints: offerFirstLink(results) };
}
