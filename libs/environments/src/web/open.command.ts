import type { Redactor } from '@world/common';
import type { Settings } from '@world/config';
import type { Completer, Meter, Metering } from '@world/llm';
import { type Command, type CommandContext, type OsContext, outside, type Result } from '@world/sdk';
import { type Page, redirectNote, type Web, WebError } from '@world/web';
import { withNotices } from '../notices';
import { checkPaging } from '../paging';
import { checkUrl } from '../check-url';
import { downloadHint } from '../open-hint';
import { failureOf, SOURCE } from './failure';
import { jobRenderer, rendersWithBrowserless } from './job-renderer';
import { type OpenRequest, openRequestOf } from './open-request';
import type { PageCopies } from './page-copies';
import type { PageScreens } from './page-screens';
import { PageVisit } from './page-visit';
import { withoutSecrets } from './without-secrets';

const PARSING_SECONDS = 60;

const refuse: Meter = () => Promise.reject(new Error('An operator has paused paid services.'));

export function openCommand(
  web: Web,
  settings: Settings,
  copies: PageCopies,
  summaryModel?: (meter: Meter) => Completer,
): Command {
  const { redactor } = settings;
  const { timeoutSeconds, summarySeconds } = settings.web;

  async function open(request: OpenRequest, context: OsContext & Metering): Promise<Result> {
    const { agent, signal, piped } = context;
    const mayPay = await context.mayPay();
    const reader = mayPay ? web : web.unpaid;
    const renderer = rendersWithBrowserless(settings) ? undefined : jobRenderer(context.parts);
    const options = { account: agent.account, all: request.all, renderer };
    const read = async () => withoutSecrets(await reader.read(request.url, signal, options), redactor);
    const visit = new PageVisit(request, { read, copies, agent, signal });

    if (request.find) return visit.find(request.find);
    if (request.outline) return visit.outline(piped);
    if (piped) return whole(await reader.readWhole(request.url, signal, options), request, redactor);
    if (request.fragment) return visit.section(request.fragment);
    const { text, screens } = await visit.open();
    if (request.page || request.all) return screens.page(request.page ?? 1);
    return summaryOrFirstPage(web, summaryModel?.(mayPay ? context.meter : refuse), text, screens, context);
  }

  return {
    name: 'open',
    synonyms: ['fetch', 'get', 'read', 'visit', 'browse', 'goto', 'go', 'navigate', 'view', 'scrape'],
    summary: 'Read a page, PDF, Office file, feed or text',
    details:
      'For one fact in a long page, use --find. An address with #anchor opens at that section. Otherwise a long page comes as a summary if a model is set up for that, and its full text starts at --page 1. A pipe or a redirect gets all of it.',
    text: { name: 'url', kind: 'url' },
    flags: {
      find: {
        summary: 'Show the passages that best match these words, with their pages',
        aliases: ['search'],
        phrase: true,
      },
      outline: { summary: 'List the headings, with their pages', type: 'boolean' },
      page: { summary: 'Which page of the full text, from 1', type: 'integer' },
      all: { summary: 'Everything visible, with menus and footers', type: 'boolean' },
    },
    example: 'web open https://example.com',
    effect: 'read',
    timeoutSeconds: 2 * timeoutSeconds + PARSING_SECONDS + summarySeconds,
    validate: (input) => checkPaging(input) ?? checkUrl(input.text),

    async run(input, context: OsContext & Metering) {
      const request = openRequestOf(input, context.piped);
      try {
        return await open(request, context);
      } catch (error) {
        if (!(error instanceof WebError)) throw error;
        // What is binary, or too large to read, can still be saved.
        const hints = error.code && [downloadHint(request.url)];
        throw await failureOf(error, request.url, context, redactor, { ...error.retry, hints });
      }
    },
  };
}

async function summaryOrFirstPage(
  web: Web,
  model: Completer | undefined,
  text: string,
  screens: PageScreens,
  { signal, live, write }: CommandContext,
): Promise<Result> {
  try {
    const onText = (piece: string) => write(screens.summaryPiece(piece));
    const summary = await web.summarize(text, signal, { model, onText, buffered: !live });
    return summary ? screens.summaryEnd(summary) : screens.page(1);
  } catch (error) {
    signal.throwIfAborted();
    return screens.insteadOfSummary((error as Error).message);
  }
}

function whole({ url, text, isExact, caveat }: Page, request: OpenRequest, redactor: Redactor): Result {
  // Secrets are hidden by default only in `output`, and not in `bytes`.
  const result = isExact ? { bytes: [Buffer.from(redactor.hide(text))] } : { output: outside(SOURCE, text) };
  return withNotices(result, [redirectNote(request.url, url), caveat, ...request.unused]);
}
