import { formatDuration, messageOf, withDeadline, within } from '@world/common';
import { type Download, type Limits, resolveWebUrl, statusFailure, tooLarge, WebError } from '@world/web';
import type { Page, Request } from 'playwright-core';
import type { Session, SessionOptions } from './session';

const UNREAD = ['image', 'media', 'font'];
/** How long to wait for the network to go idle, which it never does on a page that polls. */
const MAX_QUIET_WAIT_MS = 5000;
/** A page with less text than this, such as "Loading…", may be waiting for a timer. */
const BLANK_LENGTH = 20;
const MAX_BLANK_WAIT_MS = 3000;

/**
 * Runs in the page. Gives its HTML as it is drawn, with what its shadow roots hold, or nothing if that is too long.
 * The copy is made in a document of its own, where no script of the page reacts to it.
 */
const HTML_OF = `async (maxLength, waitMs) => {
  const isBlank = () => (document.body?.innerText.trim().length ?? 0) < ${BLANK_LENGTH};
  for (let ms = 0; ms < waitMs && isBlank(); ms += 100) await new Promise((done) => setTimeout(done, 100));
  const inert = document.implementation.createHTMLDocument();
  const copy = (node) => {
    const twin = inert.importNode(node);
    const assigned = node instanceof HTMLSlotElement ? node.assignedNodes() : [];
    for (const child of assigned.length ? assigned : (node.shadowRoot ?? node).childNodes) {
      if (!/^(script|noscript)$/.test(child.localName) || /json|math/.test(child.type)) twin.appendChild(copy(child));
    }
    return twin;
  };
  const html = '<!doctype html>' + copy(document.documentElement).outerHTML;
  return html.length > maxLength ? undefined : html;
}`;

/** Loads a page in a session of its own, waits until its scripts have fetched what they show, and gives its HTML. */
export async function render(
  open: (options: SessionOptions) => Promise<Session>,
  url: URL,
  limits: Limits,
): Promise<Download> {
  const { href } = resolveWebUrl(url.href);
  const failed = new AbortController();
  const refusals = new Map<string, string>();
  let loading = url;
  const session = await open({
    account: limits.account,
    signal: limits.signal,
    onRefusal: (refused, message) => refusals.set(refused.host, message),
    onLost: (reason) => failed.abort(new WebError(`The page could not be rendered: ${reason}.`)),
  });
  const late = () =>
    new WebError(`The page did not finish rendering in ${formatDuration(limits.timeoutMs)}.`);
  const signal = AbortSignal.any([failed.signal, ...(limits.signal ? [limits.signal] : [])]);
  try {
    return await withDeadline({ timeoutMs: limits.timeoutMs, signal, late }, async () => {
      await session.context.route('**/*', (route) =>
        UNREAD.includes(route.request().resourceType()) ? route.abort() : route.continue(),
      );
      const page = await session.context.newPage();
      page.on('request', (request) => isOfPage(request) && (loading = new URL(request.url())));
      return load(page, href, limits);
    });
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof WebError) throw error;
    const code = /net::(ERR_\w+)/.exec(messageOf(error))?.[1] ?? 'it gave no page';
    throw new WebError(
      refusals.get(loading.host) ?? `The browser could not load from ${loading.host} (${code}).`,
    );
  } finally {
    await session.close();
  }
}

async function load(page: Page, href: string, { timeoutMs, maxBytes }: Limits): Promise<Download> {
  const endsAt = Date.now() + timeoutMs;
  let status = 200;
  page.on('response', (response) => isOfPage(response.request()) && (status = response.status()));
  await page.goto(href, { waitUntil: 'domcontentloaded', timeout: 0 });
  const html = await settledHtml(page, maxBytes, endsAt);
  if (!/^https?:/.test(page.url())) throw new Error('A script went on to a page that did not load.');
  if (html === undefined || Buffer.byteLength(html) > maxBytes) throw tooLarge(maxBytes);
  const download = { url: page.url(), contentType: 'text/html; charset=utf-8', bytes: Buffer.from(html) };
  if (status >= 400) throw statusFailure(download, status);
  return download;
}

function isOfPage(request: Request): boolean {
  return request.isNavigationRequest() && !request.frame().parentFrame();
}

async function settledHtml(page: Page, maxLength: number, endsAt: number): Promise<string | undefined> {
  const atMost = (ms: number) => Math.min(ms, (endsAt - Date.now()) / 2);
  await within(atMost(MAX_QUIET_WAIT_MS), page.waitForLoadState('networkidle', { timeout: 0 }));
  try {
    return await page.evaluate<string | undefined>(
      `(${HTML_OF})(${maxLength}, ${atMost(MAX_BLANK_WAIT_MS)})`,
    );
  } catch (error) {
    // It went on to another page meanwhile.
    if (/context was destroyed/.test(String(error))) return settledHtml(page, maxLength, endsAt);
    throw error;
  }
}
