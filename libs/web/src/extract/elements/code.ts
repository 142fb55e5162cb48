import {
  attribute,
  type Content,
  create,
  type DomElement,
  type DomNode,
  firstAttribute,
  hasText,
  isElement,
  isText,
  isWithin,
  named,
  replace,
  select,
  withTag,
} from '../dom';
import { guttersBeside, isColumnOfNumbers, isGutter, LINE, unnamedNumbers } from './line-numbers';
import { isInline } from './lines';

const CODE = named('code|blob-code|highlight|syntaxhighlighter|hljs|chroma');
const LANGUAGE = /\b(?:(?:language|lang|highlight(?:-source)?)-|brush: ?)([\w+#]+)/;

/**
 * Makes each block of code a `<pre>` of plain text, with no line numbers.
 * The highlighter's markup goes, since its class names (`comment`, `meta`) read as clutter later on.
 */
export function flattenCode(elements: DomElement[]): void {
  for (const block of elements.filter(isCodeBlock)) {
    // What was inside a block that is now flat has left the page.
    if (!block.parentElement || !isWithin(block, /^body$/) || isWithin(block.parentElement, /^pre$/)) {
      continue;
    }
    if (isColumnOfNumbers(block)) {
      block.remove();
      continue;
    }
    for (const numbers of [...guttersBeside(block), ...unnamedNumbers(block)]) numbers.remove();
    const language = languageOf(block);
    const content = contentOf(block);
    const pre = block.localName === 'pre' ? block : create(block, 'pre', {});
    pre.textContent = '';
    for (const piece of content) pre.append(piece);
    pre.setAttribute('data-language', language);
    if (pre !== block) replace(block, pre);
  }
}

function isCodeBlock(element: DomElement): boolean {
  switch (element.localName) {
    case 'pre':
    case 'xmp':
      return true;
    case 'table':
      return isNumberedCode(element);
    case 'code':
      return (
        withTag(Array.from(element.children), 'div', 'br', 'table').length > 1 &&
        !isWithin(element, /^(?:t[dh]|p)$/)
      );
    case 'div':
      return /\b(?:cm-content|CodeMirror-code)\b/.test(attribute(element, 'class')) || isListing(element);
    default:
      return false;
  }
}

/** Whether it is code with an element for each line and no `<pre>`, as Doxygen writes it. */
function isListing(element: DomElement): boolean {
  const classes = attribute(element, 'class');
  if (!element.firstElementChild || (classes !== 'fragment' && !CODE.test(classes))) return false;
  const isLine = (line: DomElement) =>
    LINE.test(attribute(line, 'class')) || (!!line.firstElementChild && isGutter(line.firstElementChild));
  const onlyLines = element.childNodes.every((node) => (isElement(node) ? isLine(node) : !hasText(node)));
  return onlyLines && !element.querySelector('pre, table');
}

/** Whether a table has line numbers on the left and code on the right, in one row or in a row for each line. */
function isNumberedCode(table: DomElement): boolean {
  const cells = Array.from(table.querySelector('tr')?.children ?? []);
  const [first, last] = [cells[0], cells.at(-1)];
  if (!first || !last || cells.length < 2 || cells.length > 3 || !isGutter(first)) return false;
  return (
    last.querySelector('pre') !== null || [last, table].some((one) => CODE.test(attribute(one, 'class')))
  );
}

function languageOf(block: DomElement): string {
  const wrapper = block.parentElement;
  const inner = select(block, 'code').slice(0, 2);
  const language = [...inner, block, wrapper, wrapper?.parentElement]
    .map(
      (element) =>
        element &&
        (LANGUAGE.exec(attribute(element, 'class'))?.[1] ??
          firstAttribute(element, ['data-language', 'data-lang'])),
    )
    .find(Boolean);
  return language && /^[\w+#-]+$/.test(language) && !/^(?:default|none)$/.test(language) ? language : '';
}

/** The text of some code, in which an empty element is left for each id. */
function contentOf(block: DomElement): Content[] {
  const content: Content[] = [];
  let text = '';
  /** A line that is an element of its own has ended, though the markup may still give its line break. */
  let state: 'at start' | 'in line' | 'ended' = 'at start';
  let writes = 0;

  function write(piece: string): void {
    if (!piece) return;
    text += state === 'ended' && !/^\r?\n/.test(piece) ? `\n${piece}` : piece;
    state = piece.endsWith('\n') ? 'at start' : 'in line';
    writes++;
  }

  function visit(node: DomNode): void {
    if (isText(node)) return write(node.textContent.replaceAll('\u00a0', ' '));
    if (!isElement(node) || node.localName === 'button') return;
    if (node.localName === 'br') return write('\n');
    const isNumber = isGutter(node);
    const isLine = !isNumber && isLineOfCode(node);
    if (isLine && state !== 'at start') write('\n');
    const id = firstAttribute(node, ['id', 'name']);
    if (id) {
      content.push(text, create(block, 'span', { id }));
      text = '';
    }
    if (isNumber) return;
    const before = writes;
    // Between the rows and cells of a table, white space only lays out the markup.
    const children = /^t(?:able|body|r)$/.test(node.localName) ? Array.from(node.children) : node.childNodes;
    children.forEach(visit);
    if (isLine && (state !== 'at start' || writes === before)) state = 'ended';
  }

  (/^(?:table|div)$/.test(block.localName) ? Array.from(block.children) : block.childNodes).forEach(visit);
  return [...content, text.trimEnd()];
}

function isLineOfCode(element: DomElement): boolean {
  if (element.localName === 'code') {
    return (
      element.previousSibling === element.previousElementSibling &&
      element.previousElementSibling?.localName === 'code' &&
      !isWithin(element, /^td$/)
    );
  }
  return element.localName !== 'td' && (!isInline(element) || LINE.test(attribute(element, 'class')));
}
