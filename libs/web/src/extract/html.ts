import { type DomElement, lengthOf, parseBody, select, textOf } from './dom';
import type { Extraction } from './extraction';
import { keepMainContent } from './main-content';
import { toMarkdown } from './markdown';
import { lowerAttributeNames, tidy } from './tidy';

const THIN_CHARACTERS = 250;
const SURELY_FULL_CHARACTERS = 20_000;
const MOUNT_POINTS = '#root, #app, #__next, #__nuxt, app-root, main';
const ASKS_FOR_SCRIPTS =
  /(?:enable|turn on|requires?|needs?|without) javascript|javascript (?:is )?(?:required|disabled|must be)/i;
const LOADING = /\b(?:loading|please wait|just a moment)\s*(?:…|\.\.\.|\.?$)/i;
const WRITES_CONTENT = /document\.write|innerHTML|innerText|textContent|appendChild/;

export function extractHtml(html: string, url: string, all = false): Extraction {
  const body = parseBody(html);
  lowerAttributeNames(body);
  const title = textOf(select(body, 'title').find((title) => !title.closest('svg')) ?? null);
  const base = resolve(body.querySelector('base[href]')?.getAttribute('href'), url) ?? url;
  const movedTo = resolve(refreshTarget(body), base);
  const scripts = select(body, 'script:not([type*=json]), noscript').map(textOf);
  const meta = (selector: string) => body.querySelector(selector)?.getAttribute('content') ?? '';
  const [description, type] = [meta('meta[name=description i]'), meta('meta[property="og:type"]')];

  tidy(body);
  const heading = textOf(body.querySelector('h1'));
  const hasEmptyMount = select(body, MOUNT_POINTS).some((mount) => lengthOf(mount) === 0);
  if (!all) keepMainContent(body, { title, description, type });
  const content = body.innerHTML;
  const markdown = toMarkdown(content, base);
  const text = withHeadings(markdown, title, heading);

  if (markdown.length > SURELY_FULL_CHARACTERS) return { text, isMarkdown: true };
  const shown = parseBody(content);
  const visible = textOf(shown);
  // The menus around an empty app are no content.
  const menus = hasEmptyMount ? lengthOf(select(shown, 'a')) : 0;
  if (visible.length - menus >= THIN_CHARACTERS) return { text, isMarkdown: true };
  return {
    text,
    isMarkdown: true,
    javascript: needOfScripts(visible, scripts, hasEmptyMount),
    movedTo: movedTo === url ? undefined : movedTo,
  };
}

/** A tiny page with an analytics script is still just a tiny page. */
function needOfScripts(visible: string, scripts: string[], hasEmptyMount: boolean): Extraction['javascript'] {
  if (scripts.length === 0) return undefined;
  if (!visible || (visible.length < 30 && LOADING.test(visible))) return 'required';
  const isLikely =
    hasEmptyMount ||
    LOADING.test(visible) ||
    [visible, ...scripts].some((text) => ASKS_FOR_SCRIPTS.test(text)) ||
    scripts.some((script) => WRITES_CONTENT.test(script));
  return isLikely ? 'likely' : undefined;
}

function refreshTarget(body: DomElement): string | undefined {
  const meta = select(body, 'meta[http-equiv=refresh i]').find((meta) => !meta.closest('noscript'));
  return /^\s*\d\s*[;,]\s*(?:url\s*=\s*)?['"]?([^'"]+)/i.exec(meta?.getAttribute('content') ?? '')?.[1];
}

function resolve(address: string | null | undefined, base: string): string | undefined {
  return address && URL.canParse(address, base) ? new URL(address, base).href : undefined;
}

/** Puts the title and the main heading first, unless the text already opens with them. */
function withHeadings(markdown: string, title: string, heading: string): string {
  const words = (text: string) => text.replace(/[^\p{L}\p{N}]/gu, '');
  let text = markdown;
  if (!words(title + markdown.slice(0, 5000)).includes(words(heading))) text = `# ${heading}\n\n${text}`;
  if (!title) return text.trim();
  const opensWithTitle = words(/^#+ .*/.exec(text)?.[0] ?? '') === words(title);
  return (opensWithTitle ? text.replace(/^#+/, '#') : `# ${title}\n\n${text}`).trim();
}
