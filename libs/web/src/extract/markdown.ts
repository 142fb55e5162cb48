import TurndownService from 'turndown';
import type { DomElement } from './dom';
import { addTableRules } from './markdown-tables';

const oneLine = (text: string) => text.replace(/\s+/g, ' ').trim();

/** Markdown for a model to read: no escapes, and only links that can be opened, made absolute against `base`. */
export function toMarkdown(html: string, base: string): string {
  const service = new TurndownService({ headingStyle: 'atx', hr: '---', emDelimiter: '*', br: '' });
  service.escape = (text) => text;
  const render = (
    filter: TurndownService.Filter,
    replacement: (content: string, node: DomElement) => string,
  ) => service.addRule(String(filter), { filter, replacement });

  render('a', (content, node) => link(content, node, base));
  render('img', (_content, node) => image(node, base));
  render('pre', (_content, node) => codeBlock(node));
  render('li', listItem);
  render(['del', 's'], (content) => `~~${content}~~`);
  render('sup', (content) => (/^[-−\d]+$/.test(content) ? `^${content}` : content));
  addTableRules(service);
  return service.turndown(html);
}

function absolute(address: string | null, base: string): string | undefined {
  if (!address || !URL.canParse(address, base)) return undefined;
  const { protocol, href } = new URL(address, base);
  return ['http:', 'https:', 'mailto:'].includes(protocol) ? href : undefined;
}

function link(content: string, node: DomElement, base: string): string {
  const href = node.getAttribute('href');
  // Opening a place on the same page would only give this page again.
  if (href?.startsWith('#')) return /^[#¶§🔗\u200b]$/u.test(content) ? '' : content;
  const url = absolute(href, base);
  if (!url) return content;
  const label = oneLine(content.replace(/^#+ /gm, '')) || oneLine(node.getAttribute('aria-label') ?? '');
  if (!label) return '';
  return content.includes('\n') ? `\n\n[${label}](${url})\n\n` : `[${label}](${url})`;
}

function image(node: DomElement, base: string): string {
  const description = oneLine(node.getAttribute('alt') ?? '');
  const url = absolute(node.getAttribute('src'), base);
  return description && url && !node.closest('a') ? `![${description}](${url})` : description;
}

function codeBlock(pre: DomElement): string {
  const code = pre.textContent.replace(/^\n+/, '').trimEnd();
  let fence = '```';
  while (code.includes(fence)) fence += '`';
  return `\n\n${fence}${pre.getAttribute('data-language') ?? ''}\n${code}\n${fence}\n\n`;
}

const lastNumbers = new WeakMap<DomElement, number>();

/** Turndown's own rule pads each item, and searches the whole list for its number. */
function listItem(content: string, { parentElement: list }: DomElement): string {
  let marker = '- ';
  if (list?.localName === 'ol') {
    const number = (lastNumbers.get(list) ?? (Number(list.getAttribute('start')) || 1) - 1) + 1;
    lastNumbers.set(list, number);
    marker = `${number}. `;
  }
  const text = content.trim().replace(/\n(?=.)/g, `\n${' '.repeat(marker.length)}`);
  return text && `${marker}${text}\n`;
}
