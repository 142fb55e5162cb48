import type { Tab, View } from '@world/browser';
import type { Command, CommandInput, OsContext, Result } from '@world/sdk';
import { checkUrl } from '../check-url';
import { withNotices } from '../notices';
import { checkPaging } from '../paging';
import { unusedPage } from '../unused-page';
import { withWaitingDownloads } from './downloads';
import { explain } from './failures';
import { destinationOf, LOGIN_FLAGS, withoutPassword } from './http-login';
import { PageScreen } from './page-screen';
import type { TabPool } from './tab-pool';

const FLAGS: Command['flags'] = {
  find: { summary: 'Show the passages that best match these words', aliases: ['search'], phrase: true },
  page: { summary: 'Which page of the text, from 1', type: 'integer' },
};

type Step = (tab: Tab, signal: AbortSignal, input: CommandInput) => Promise<View>;

export function readingCommands(tabs: TabPool): Command[] {
  const reading = (step: Step, opens = false): Pick<Command, 'effect' | 'run'> => ({
    effect: 'read',
    run: (input, context: OsContext) =>
      tabs
        .use(context, { opens }, async (tab) => {
          const screen = new PageScreen(await step(tab, context.signal, input));
          return withWaitingDownloads(await show(screen, input, context), tab);
        })
        .catch(explain),
  });

  return [
    {
      name: 'open',
      synonyms: ['goto', 'go', 'navigate', 'visit', 'browse', 'load', 'fetch', 'get'],
      summary: 'Open a page in your tab',
      text: { name: 'url', kind: 'url' },
      flags: { ...FLAGS, ...LOGIN_FLAGS },
      redact: withoutPassword,
      example: 'browser open https://example.com',
      validate: (input) => checkPaging(input) ?? checkUrl(input.text),
      ...reading((tab, signal, input) => {
        const { url, login } = destinationOf(input);
        return tab.goto(url, signal, login);
      }, true),
    },
    {
      name: 'look',
      synonyms: ['snapshot', 'read', 'view', 'show', 'page'],
      summary: 'Show the page as it is now',
      details:
        'Every action shows its result, so this is for reading on, searching, or a page that changes by itself.',
      flags: FLAGS,
      example: 'browser look --find opening hours',
      validate: checkPaging,
      ...reading(async (tab, signal) => ({ ...(await tab.look(signal)), focus: undefined })),
    },
    {
      name: 'back',
      synonyms: ['go_back', 'previous'],
      summary: 'Go back a page, or to the tab that opened this one',
      example: 'browser back',
      ...reading((tab, signal) => tab.back(signal)),
    },
  ];
}

async function show(
  screen: PageScreen,
  { flags }: CommandInput,
  { piped, signal }: OsContext,
): Promise<Result> {
  if (flags.find) {
    const unused = flags.page && '--find searches all pages, so --page was not used.';
    return withNotices(await screen.find(flags.find, signal), [unused]);
  }
  if (piped) return withNotices(screen.whole(), [unusedPage(flags)]);
  return flags.page ? screen.page(Number(flags.page)) : screen.latest();
}
