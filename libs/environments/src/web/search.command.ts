import type { Command } from '@world/sdk';
import type { Web } from '@world/web';
import { searchResults } from '../search-results';

export function searchCommand(web: Web): Command {
  return {
    name: 'search',
    synonyms: ['google', 'find', 'query', 'lookup'],
    summary: 'Search the web for titles, links and snippets',
    text: { name: 'words' },
    example: 'web search tide tables Falmouth',
    effect: 'read',
    paid: web.paysToSearch,
    needs: web.canSearch ? undefined : 'SERPER_API_KEY or SEARXNG_URL',
    run: ({ text }, { signal }) => searchResults(web, text, signal),
  };
}
