import { findTargets, markTargets, readMarkers } from './anchors';
import { type DomElement, hasText, lengthOf, parseBody, select, textOf } from './dom';
import type { Extraction } from './extraction';
import { type Head, readHead } from './head';
import { keepMainContent } from './main-content';
import { toMarkdown } from './markdown';
import { mend } from './mend';
import { tidy } from './tidy';
import { mainHeadingOf, openWithTitle } from './title';

const THIN_CHARACTERS = 250;
const MOUNT_POINTS = '#root, #app, #__next, #__nuxt, app-root, main';
const ASKS_FOR_SCRIPTS =
  /(?:enable|turn on|requires?|needs?|without) javascript|javascript (?:is )?(?:required|disabled|must be)/i;
const LOADING = /\b(?:loading|please wait|just a moment)\s*(?:…|\.\.\.|\.?$)/i;
const WRITES_CONTENT = /document\.write|innerHTML|innerText|textContent|appendChild/;

export function extractHtml(html: string, url: string, all = false): Extraction {
  const { body, head } = readPage(html);
  const { metadata, siteName, baseAddress, refreshTarget, scripts } = head;
  const base = resolve(baseAddress, url) ?? url;
  const naming = { title: metadata.title, siteNames: [siteName, ...hostNamesOf(url)] };

  const mainHeading = mainHeadingOf(body, naming);
  const hasEmptyMount = select(body, MOUNT_POINTS).some((mount) => !hasText(mount));
  // Choosing the main content may take an empty anchor and leave its heading, or take the start of a section.
  const earlierTargets = all ? [] : findTargets(body);
  const hasMoreProse = !all && keepMainContent(body, metadata);
  const targets = [...earlierTargets, ...findTargets(body)];
  const visible = textOf(body);
  // The menus around an empty app are no content.
  const isThin = visible.length - (hasEmptyMount ? lengthOf(select(body, 'a')) : 0) < THIN_CHARACTERS;

  openWithTitle(body, mainHeading, naming);
  markTargets(targets);
  const page = { ...readMarkers(toMarkdown(body, base), targets), isMarkdown: true, hasMoreProse };
  if (!isThin) return page;
  return {
    ...page,
    javascript: needOfScripts(visible, scripts.map(textOf), hasEmptyMount),
    movedTo: resolve(refreshTarget, base),
  };
}

/** Parses a page, and leaves in its body what a reader would see. */
export function readPage(html: string): { body: DomElement; head: Head } {
  const body = parseBody(html);
  mend(body);
  const head = readHead(body);
  tidy(body);
  return { body, head };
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

function resolve(address: string | undefined, base: string): string | undefined {
  return address ? URL.parse(address, base)?.href : undefined;
}

function hostNamesOf(url: string): string[] {
  const host = URL.parse(url)?.hostname.replace(/^www\./, '') ?? '';
  return [host, ...host.split('.').slice(-2, -1)];
}
