import type { Redactor } from '@world/common';
import type { Settings } from '@world/config';
import type { Completer, Meter, Metering } from '@world/llm';
import {
  type Command,
  type CommandContext,
  CommandError,
  type CommandInput,
  type OsContext,
  outside,
  type Result,
} from '@world/sdk';
import { type Page, parseWebUrl, type Web, WebError } from '@world/web';
import { LRUCache } from 'lru-cache';
import { downloadHint } from '../open-hint';
import { unusedPage } from '../unused-page';
import { checkUrl } from './check-url';
import { PageScreens } from './page-screens';

const PARSING_SECONDS = 60;

const refuse: Meter = () => Promise.reject(new Error('An operator has paused paid services.'));

export function openCommand(
  web: Web,
  { web: { timeoutSeconds, summarySeconds }, redactor }: Settings,
  summaryModel?: (meter: Meter) => Completer,
): Command {
  // Reading on uses the copy that was opened, so a page that changes meanwhile neither skips nor repeats.
  const opened = new LRUCache<string, Page>({
    ttl: 10 * 60_000,
    maxSize: 20_000_000,
    sizeCalculation: ({ text }, key) => text.length + key.length + 1000,
  });

  return {
    name: 'open',
    synonyms: ['fetch', 'get', 'read', 'visit', 'browse', 'goto', 'go', 'navigate', 'view', 'scrape'],
    summary: 'Read a page, PDF, JSON or text file',
    details:
      'A long page comes as a summary if a model is set up for that. Its full text starts at --page 1. A pipe or a redirect gets all of it.',
    text: { name: 'url', kind: 'url' },
    flags: { page: { summary: 'Which page of the full text, from 1', type: 'integer' } },
    example: 'web open https://example.com',
    effect: 'read',
    timeoutSeconds: 2 * timeoutSeconds + PARSING_SECONDS + summarySeconds,

    validate: ({ text, flags }) => (Number(flags.page) < 1 ? 'Pages are counted from 1.' : checkUrl(text)),

    async run({ text, flags }, context: OsContext & Metering) {
      const url = parseWebUrl(text).href;
      const { agent, signal } = context;
      const mayPay = await context.mayPay();
      const reader = mayPay ? web : web.unpaid;
      const fail = (error: unknown) => failWith(error, url);
      if (context.piped) {
        return whole(await reader.readWhole(url, signal, agent.account).catch(fail), flags, redactor);
      }

      const key = `${agent.id} ${url}`;
      let page = flags.page ? opened.get(key) : undefined;
      if (!page) opened.set(key, (page = await reader.read(url, signal, agent.account).catch(fail)));

      const screens = new PageScreens(url, page);
      if (flags.page) return screens.page(Number(flags.page));
      const model = summaryModel?.(mayPay ? context.meter : refuse);
      return summaryOrFirstPage(web, model, page, screens, context);
    },
  };
}

async function summaryOrFirstPage(
  web: Web,
  model: Completer | undefined,
  page: Page,
  screens: PageScreens,
  { signal, live, write }: CommandContext,
): Promise<Result> {
  try {
    const onText = (text: string) => write(screens.summaryPiece(text));
    const summary = await web.summarize(page.text, signal, { model, onText, buffered: !live });
    return summary ? screens.summaryEnd(summary) : screens.page(1);
  } catch (error) {
    signal.throwIfAborted();
    return screens.insteadOfSummary((error as Error).message);
  }
}

function whole({ text, isExact, caveat }: Page, flags: CommandInput['flags'], redactor: Redactor): Result {
  const notice = [caveat, unusedPage(flags)].filter(Boolean).join('\n') || undefined;
  // The OS hides secrets only in `output`.
  return isExact
    ? { bytes: [Buffer.from(redactor.hide(text))], notice }
    : { output: outside('web', text), notice };
}

function failWith(error: unknown, url: string): never {
  if (!(error instanceof WebError)) throw error;
  // What is binary, or too large to read, can still be saved.
  throw new CommandError(error.message, {
    ...error.retry,
    code: error.code,
    hints: error.code && [downloadHint(url)],
  });
}
