import TurndownService from 'turndown';
import { MARKER } from './anchors';
import { attribute, type DomElement, type DomNode, hasText, isElement, isWithin, oneLine } from './dom';
import { addLinkRules } from './markdown-links';
import { addTableRules } from './markdown-tables';

const HEADING = /^#{1,6} /;
/** What must stand at the start of a line. */
const BLOCK_START = /^(?:#{1,6} |[-|>] |\d+\. |```)/;
const LEADING_MARKERS = new RegExp(`^( *)((?:${MARKER.source})+)`);

const block = (content: string) => `\n\n${content}\n\n`;

/** Markdown for a model to read: no escapes, and only links that can be opened, made absolute against `base`. */
export function toMarkdown(body: DomElement, base: string): string {
  const service = new TurndownService({ hr: '---', br: '' });
  service.escape = (text) => text;
  const render = (
    filter: TurndownService.Filter,
    replacement: (content: string, node: DomElement) => string,
  ) => service.addRule(String(filter), { filter, replacement });

  render(['h1', 'h2', 'h3', 'h4', 'h5', 'h6'], heading);
  render(['details', 'summary', 'legend', 'dialog'], block);
  render('pre', (_content, node) => codeBlock(node));
  render('li', listItem);
  render('dt', (content) => `\n\n${content.trim()}\n`);
  render('dd', definition);
  render(['b', 'strong'], emphasis('**', /^(?:b|strong)$/));
  render(['i', 'em'], emphasis('*', /^(?:i|em)$/));
  render(['del', 's', 'strike'], emphasis('~~', /^(?:del|s|strike)$/));
  addLinkRules(service, body, base);
  addTableRules(service);
  return service.turndown(body);
}

function heading(content: string, { localName }: DomElement): string {
  // One that was never closed holds the paragraphs after it.
  const [first = '', ...rest] = content.length > 300 ? content.trim().split('\n\n') : [content];
  const text = oneLine(first.replace(/^#{1,6} /gm, ''));
  return block([text && `${'#'.repeat(Number(localName[1]))} ${text}`, ...rest].join('\n\n'));
}

/** Marks stand only around words on one line, and once around a run of such elements. */
function emphasis(mark: string, tags: RegExp): (content: string, node: DomElement) => string {
  const needless = mark === '**' ? /^(?:b|strong|h[1-6]|code)$/ : new RegExp(`${tags.source}|^code$`);
  const isPlain = (node: DomNode | null) =>
    node !== null &&
    isElement(node) &&
    tags.test(node.localName) &&
    !node.firstElementChild &&
    /^\S(?:.*\S)?$/.test(node.textContent);
  return (content, node) => {
    const text = content.trim();
    if (!text || text.includes('\n\n') || isWithin(node.parentElement, needless)) return content;
    const [opening, closing] = [node.previousSibling, node.nextSibling].map((sibling) =>
      isPlain(sibling) && isPlain(node) ? '' : mark,
    );
    if (opening && closing && !/[\p{L}\p{N}]/u.test(text)) return content;
    return content.replace(text, () => `${opening}${text}${closing}`);
  };
}

function codeBlock(pre: DomElement): string {
  const text = pre.textContent.replace(/^[\r\n]+/, '').trimEnd();
  // An address that names the block opens at its fence.
  const [, , markers = ''] = LEADING_MARKERS.exec(text) ?? [];
  const code = text.replace(LEADING_MARKERS, '$1');
  const longest = (code.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return block(`${fence}${markers}${attribute(pre, 'data-language')}\n${code}\n${fence}`);
}

function definition(content: string, { previousElementSibling: previous }: DomElement): string {
  const text = content.trim();
  const followsTerm = previous !== null && hasText(previous);
  return followsTerm && text && !BLOCK_START.test(text) ? `\n: ${text}\n` : block(text);
}

const lastNumbers = new WeakMap<DomElement, number>();

/** Turndown's own rule pads each item, and searches the whole list for its number. */
function listItem(content: string, item: DomElement): string {
  const list = item.parentElement;
  let marker = '- ';
  if (list?.localName === 'ol') {
    const step = list.hasAttribute('reversed') ? -1 : 1;
    const last = lastNumbers.get(list);
    const first = () => parseInt(attribute(list, 'start')) || (step === 1 ? 1 : list.children.length);
    const number = parseInt(attribute(item, 'value')) || (last === undefined ? first() : last + step);
    lastNumbers.set(list, number);
    marker = `${number}. `;
  }
  const text = content.trim().replace(/^(\S{0,20}(?:\[[ x]\]|[✓✗]))\n+(?![#`|])/, '$1 ');
  // A heading counts as one only at the start of its line.
  if (HEADING.test(text)) return block(marker === '- ' ? text : text.replace(HEADING, `$&${marker}`));
  return text && `${marker}${text.replace(/\n(?=.)/g, `\n${' '.repeat(marker.length)}`)}\n`;
}
