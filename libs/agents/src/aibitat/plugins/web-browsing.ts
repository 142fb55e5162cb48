import { VendorError } from '@world/http';
import { createChatModel } from '@world/llm';
import { paginate, Web, WebError, type WebOptions } from '@world/web';
import { summaryModel, webSettings } from '../../shared/defaults';
import type { AIbitatPlugin } from '../aibitat';
import type { FunctionContext } from '../functions';

interface Arguments {
  query?: string;
  url?: string;
}

/** Adds the function `web-browsing`, which searches the web or reads a page. Options default to the variables. */
export function experimental_webBrowsing(options: WebOptions = {}): AIbitatPlugin {
  return {
    name: 'web-browsing',
    setup(aibitat) {
      const model = summaryModel();
      const web = new Web({
        ...webSettings(),
        renderFirst: true,
        summaryModel: model && createChatModel(model),
        ...options,
      });
      aibitat.function({
        name: 'web-browsing',
        description: 'Searches the web for a query, or reads the page at a URL. Give one of the two.',
        parameters: {
          type: 'object',
          properties: {
            query: { type: 'string', description: 'What to search for' },
            url: { type: 'string', description: 'The page to read' },
          },
        },
        async handler({ query, url }: Arguments, context) {
          try {
            if (url?.trim()) return await read(web, url, context);
            if (query?.trim()) return (await web.search(query, context.signal)) || 'No results.';
            return 'Error: give either "query" or "url".';
          } catch (error) {
            if (error instanceof WebError || error instanceof VendorError) return `Error: ${error.message}`;
            throw error;
          }
        },
      });
    },
  };
}

async function read(web: Web, url: string, { signal, countTokens }: FunctionContext): Promise<string> {
  const { text, caveat } = await web.read(url, signal);
  // The start of the page is of more use than the summariser's error.
  const summary = await web
    .summarize(text, signal, { onTokens: countTokens })
    .catch(() => signal.throwIfAborted());
  const [start = '', ...rest] = paginate(text);
  const isPartial = summary ? summary.coverage < 1 : rest.length > 0;
  const parts = [
    summary ? summary.text : start,
    isPartial && '[This covers only the start of the page.]',
    caveat,
  ];
  return parts.filter(Boolean).join('\n\n');
}
