import { outside, type Result } from '@world/sdk';
import type { Web } from '@world/web';

/** A line that is one URL, with nothing that a command line would read as a quote, variable or separator. */
const PLAIN_URL = /^https?:\/\/(?:[\w./%:?=~+#,()-]|&(?!&)){1,200}$/m;

/** The screen of `web search`, which `search query` also gives when it has no Perplexity. */
export async function searchResults(web: Web, query: string, signal: AbortSignal): Promise<Result> {
  const results = await web.search(query, signal);
  if (!results) return { output: 'No results. Try fewer or other words.' };
  return { output: outside('web search', results), hints: offerToOpen(results) };
}

/** Offers the first link that is safe to put in a command. */
export function offerToOpen(lines: string): string[] {
  const url = PLAIN_URL.exec(lines)?.[0];
  return url ? [`web open ${url}`] : [];
}
