import type { Settings } from '@world/config';
import { type ChatModel, createChatModel, metered, type Metering } from '@world/llm';
import type { Check, Environment, OsContext } from '@world/sdk';
import { Web } from '@world/web';
import { searchResults } from '../search-results';
import { answer } from './answer';

export function createSearch(settings: Settings): Environment {
  const choice = settings.models.forVendor('perplexity');
  const perplexity = choice && createChatModel(choice);
  const web = new Web(settings.web);

  return {
    name: 'search',
    synonyms: ['perplexity', 'research'],
    summary: 'answers with sources',
    defaultAction: 'query',
    commands: [
      {
        name: 'query',
        synonyms: ['ask', 'question', 'find', 'lookup'],
        summary: 'Answer a question from the web, with sources',
        text: { name: 'question' },
        example: 'search query why are there two tides a day?',
        effect: 'read',
        asksModel: Boolean(perplexity),
        paid: Boolean(perplexity) || web.paysToSearch,
        needs: perplexity || web.canSearch ? undefined : 'PERPLEXITY_API_KEY, SERPER_API_KEY or SEARXNG_URL',
        run: ({ text }, context: OsContext & Metering) =>
          perplexity
            ? answer(metered(perplexity, choice, context.meter), text, context)
            : searchResults(web, text, context.signal),
      },
    ],
    check: async (signal) => [{ subject: 'search query', ...(await stateOf(perplexity, web, signal)) }],
  };
}

async function stateOf(
  perplexity: ChatModel | undefined,
  web: Web,
  signal: AbortSignal,
): Promise<Omit<Check, 'subject'>> {
  if (!perplexity) {
    const detail = web.canSearch
      ? 'Set PERPLEXITY_API_KEY. Until then it gives the results of web search.'
      : 'Set PERPLEXITY_API_KEY for answers, or SERPER_API_KEY or SEARXNG_URL for search results.';
    return { state: 'off', detail };
  }
  return perplexity.probe(signal).then(
    () => ({ state: 'ok', detail: 'Perplexity answers.' }),
    (error: Error) => ({ state: 'failing', detail: error.message }),
  );
}
