import { attribute, type DomElement, isElement, select } from '../dom';
import { textBeside } from './lines';

const GUTTER =
  /line.?n(?:o|um|r)|gutter|numbering|blob-num|ln-num|-nums?\b|select-none|(?:^|\s)(?:lnt?|gl|lnum)(?:\s|$)/i;
/** The class of one line of code. */
export const LINE = /(?:^|\s)(?:(?:code-|token-|ec-|cm-)?line)(?:\s|$)/;

/** Whether an element in a block of code holds the number of a line, or of all the lines. */
export function isGutter(element: DomElement): boolean {
  const isMarked =
    GUTTER.test(attribute(element, 'class')) ||
    /user-select:\s*none/.test(attribute(element, 'style')) ||
    (element.localName === 'td' &&
      !!element.nextElementSibling &&
      (element.hasAttribute('data-line-number') ||
        attribute(element, 'class') === 'num' ||
        !!element.querySelector('pre')));
  // The same names are put on a whole block, and on its lines, to have them numbered.
  return (
    isMarked && isNumbers(element) && !LINE.test(attribute(element, 'class')) && element.localName !== 'code'
  );
}

export function guttersBeside(block: DomElement): DomElement[] {
  return [block.previousElementSibling, block.nextElementSibling].filter(
    (sibling): sibling is DomElement => !!sibling && sibling.localName !== 'pre' && isNamedGutter(sibling),
  );
}

/** Whether a `<pre>` only numbers the lines of the one that follows it. */
export function isColumnOfNumbers(block: DomElement): boolean {
  const next = [block, block.parentElement!].find(isNamedGutter)?.nextElementSibling;
  if (!next || (next.localName !== 'pre' && !next.querySelector('pre'))) return false;
  return countsUp(block.textContent.trim().split(/\s+/));
}

/** Generated class names say nothing. Then numbers count if they open the lines and run on, and are no part of the text. */
export function unnamedNumbers(block: DomElement): DomElement[] {
  const runsOn = (numbers: DomElement[]) => countsUp(numbers.map(({ textContent }) => textContent.trim()));
  return [numbersInPairs(block), numbersStuckToCode(block)].find(runsOn) ?? [];
}

/** Each line is just two elements, of which the first may be its number. */
function numbersInPairs(block: DomElement): DomElement[] {
  const lines = Array.from(
    (block.firstElementChild?.localName === 'code' ? block.firstElementChild : block).children,
  );
  const isPair = ({ childNodes }: DomElement) => childNodes.length === 2 && childNodes.every(isElement);
  return lines.every(isPair) ? lines.map((line) => line.firstElementChild!) : [];
}

/** A number that belongs to the text has a space or a sign after it. Only a style sheet sets a line's number apart. */
function numbersStuckToCode(block: DomElement): DomElement[] {
  const numbers = select(block, 'span, a').filter((element) => {
    if (element.firstElementChild || !/^ *\d+$/.test(element.textContent)) return false;
    const before = textBeside(element, 'previousSibling');
    return before === '' || before.endsWith('\n');
  });
  return numbers.some((number) => /^\p{L}/u.test(textBeside(number, 'nextSibling'))) ? numbers : [];
}

function countsUp(numbers: string[]): boolean {
  return numbers.length > 1 && numbers.every((number, index) => number === `${Number(numbers[0]) + index}`);
}

function isNamedGutter(element: DomElement): boolean {
  return GUTTER.test(attribute(element, 'class')) && isNumbers(element);
}

function isNumbers({ textContent }: DomElement): boolean {
  return /^[\s\d.:|]*$/.test(textContent);
}
