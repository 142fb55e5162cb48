import { collapseSpaces, fenceFor } from '@world/common';
import TurndownService from 'turndown';
import { MARKER } from './anchors';
import { attribute, type DomElement, type DomNode, hasText, isElement, isWithin, select } from './dom';
import { VISIBLE } from './elements/lines';
import { linkRules } from './markdown-links';
import type { Rule, Rules } from './markdown-rules';
import { tableRules } from './markdown-tables';

const HEADING = /^#{1,6} /;
/** What must stand at the start of a line. */
const BLOCK_START = /^(?:#{1,6} |[-|>] |\d+\. |```)/;
const LEADING_MARKERS = new RegExp(`^( *)((?:${MARKER.source})+)`);

/** A checkbox or a tick whose label is a paragraph of its own. */
const MARK_ALONE = new RegExp(`^((?:${MARKER.source})*(?:\\[[ x]\\]|[✓✗]))\\s*\\n(?![#\`|])`);

const block = (content: string) => (VISIBLE.test(content) ? `\n\n${content.trim()}\n\n` : '\n\n');

const bold = emphasis('**', /^(?:b|strong)$/, /^(?:b|strong|h[1-6]|code)$/);
const italic = emphasis('*', /^(?:i|em)$/, /^(?:i|em|dt|code)$/);
const struck = emphasis('~~', /^(?:del|s|strike)$/, /^(?:del|s|strike)$/);

const TEXT_RULES: Rules = {
  ...Object.fromEntries(['h1', 'h2', 'h3', 'h4', 'h5', 'h6'].map((tag) => [tag, heading])),
  ...Object.fromEntries(['div', 'p', 'details', 'summary', 'legend', 'dialog'].map((tag) => [tag, block])),
  span: (content) => content,
  pre: (_content, pre) => codeBlock(pre),
  code: inlineCode,
  ul: list,
  ol: list,
  li: listItem,
  dt: (content) => `\n\n${content.trim()}\n`,
  dd: definition,
  b: bold,
  strong: bold,
  i: italic,
  em: italic,
  del: struck,
  s: struck,
  strike: struck,
};

/** Markdown for a model to read: no escapes, and only links that can be opened, made absolute against `base`. It uses up `body`. */
export function toMarkdown(body: DomElement, base: string): string {
  let markdown = '';
  const rules: Rules = {
    ...TEXT_RULES,
    ...linkRules(body, base),
    ...tableRules(),
    // The result is taken here, since Turndown's own last step is quadratic in a long run of white space.
    body: (content, element) => {
      if (element !== body) return block(content);
      markdown = content;
      return '';
    },
  };
  const service = new TurndownService({ hr: '---', br: '' });
  // Nothing is escaped. Soft hyphens are not seen, and would keep a word from being found.
  service.escape = (text) => text.replaceAll('\u00ad', '');
  // One rule for all, since Turndown tries each of its rules on each element.
  service.addRule('all', {
    filter: ({ localName }: DomElement) => Object.hasOwn(rules, localName),
    replacement: (content, element: DomElement) => rules[element.localName]!(content, element),
  });
  // Turndown keeps the spaces on both sides of these, though they give no text.
  for (const blank of select(body, 'input, source, img')) {
    if (blank.localName !== 'img' || !attribute(blank, 'alt')) blank.replaceWith(' ');
  }
  // Turndown would clone the page, which takes as long as converting it. It gets the original, which is not needed again.
  service.turndown({ nodeType: body.nodeType, cloneNode: () => body.parentElement });
  return markdown.trim();
}

function heading(content: string, { localName }: DomElement): string {
  // One that was never closed holds the paragraphs after it.
  const [first = '', ...rest] = content.length > 300 ? content.trim().split('\n\n') : [content];
  const text = collapseSpaces(first.replace(/^#{1,6} /gm, ''));
  return block([text && `${'#'.repeat(Number(localName[1]))} ${text}`, ...rest].join('\n\n'));
}

/** Marks stand only around words on one line, and once around a run of such elements. */
function emphasis(mark: string, tags: RegExp, needlessWithin: RegExp): Rule {
  const isPlain = (node: DomNode | null) =>
    node !== null &&
    isElement(node) &&
    tags.test(node.localName) &&
    !node.firstElementChild &&
    /^\S(?:.*\S)?$/.test(node.textContent);
  return (content, node) => {
    const text = content.trim();
    if (!text || text.includes('\n\n') || isWithin(node.parentElement, needlessWithin)) return content;
    if (mark === '*' && /^`[^`]+`$/.test(text)) return content;
    const [opening, closing] = [node.previousSibling, node.nextSibling].map((sibling) =>
      isPlain(sibling) && isPlain(node) ? '' : mark,
    );
    if (opening && closing && !/[\p{L}\p{N}]/u.test(text.replace(MARKER, ''))) return content;
    return content.replace(text, () => `${opening}${text}${closing}`);
  };
}

function codeBlock(pre: DomElement): string {
  const text = pre.textContent.replace(/^[\r\n]+/, '').trimEnd();
  // An address that names the block opens at its fence.
  const [, , markers = ''] = LEADING_MARKERS.exec(text) ?? [];
  const code = text.replace(LEADING_MARKERS, '$1');
  const fence = fenceFor(code);
  return block(`${fence}${markers}${attribute(pre, 'data-language')}\n${code}\n${fence}`);
}

function inlineCode(content: string, code: DomElement): string {
  if (!content || isWithin(code.parentElement, /^code$/)) return content;
  const fence = fenceFor(content, 1);
  const padding = fence.length > 1 ? ' ' : '';
  return [fence, content.replace(/\n+/g, ' '), fence].join(padding);
}

function definition(content: string, { previousElementSibling: previous }: DomElement): string {
  const text = content.trim();
  const followsTerm = previous !== null && hasText(previous);
  return followsTerm && text && !BLOCK_START.test(text) ? `\n: ${text}\n` : block(text);
}

/** Editors put an inner list after its item, and a browser indents it all the same. */
function list(content: string, { parentElement: parent, nextElementSibling: next }: DomElement): string {
  if (parent?.localName === 'li' && !next) return `\n${content}`;
  const isInList = /^[uo]l$/.test(parent?.localName ?? '') && !/^(?:#|```)/m.test(content);
  return isInList
    ? content.replace(/^(?=.)/gm, parent?.localName === 'ol' ? '   ' : '  ')
    : `\n\n${content}\n\n`;
}

function numberIn(element: DomElement, name: string): number | undefined {
  const number = parseInt(attribute(element, name));
  return Number.isNaN(number) ? undefined : number;
}

const lastNumbers = new WeakMap<DomElement, number>();

/** Turndown's own rule pads each item, and searches the whole list for its number. */
function listItem(content: string, item: DomElement): string {
  const list = item.parentElement;
  let marker = '- ';
  if (list?.localName === 'ol') {
    const step = list.hasAttribute('reversed') ? -1 : 1;
    const last = lastNumbers.get(list);
    const first = () => numberIn(list, 'start') ?? (step === 1 ? 1 : list.children.length);
    const number = numberIn(item, 'value') ?? (last === undefined ? first() : last + step);
    lastNumbers.set(list, number);
    marker = `${number}. `;
  }
  const text = content.trim().replace(MARK_ALONE, '$1 ');
  // A heading counts as one only at the start of its line.
  if (HEADING.test(text)) return block(marker === '- ' ? text : text.replace(HEADING, `$&${marker}`));
  if (/\n\n#{1,6} /.test(text) && !text.includes('```')) return block(`${marker}${text}`);
  return text && `${marker}${text.replace(/\n(?=.)/g, `\n${' '.repeat(marker.length)}`)}\n`;
}
