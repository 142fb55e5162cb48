import { collapseSpaces } from '@world/common';
import {
  attribute,
  type DomElement,
  firstAttribute,
  hasText,
  isWithin,
  nearest,
  select,
  textOf,
  withTag,
} from '../dom';
import { isMidSentence } from './lines';
import { isGlyph, type Mark, markOf, nameInSet } from './marks';

const YES_OR_NO = /^(?:yes|no|(?:not |un)?(?:included|available|supported))$/i;
const RATING = /\d.{0,20}(?:stars?|out of|\/ ?(?:5|10))|^rat(?:ed|ing)\b.{0,20}\d/i;
/** A label that only says what the picture is. */
const DECORATION =
  /icon|logo|arrow|chevron|caret|avatar|bullet|loading|spinner|image|external|new (?:tab|window)|svg|^layer|^group|\w_\w/i;
const MIN_DESCRIPTION_WORDS = 5;
const MAX_LINE_CHARACTERS = 500;

interface Icon {
  element: DomElement;
  label: string;
  mark?: Mark;
  cell: DomElement | null;
}

/** The nearest element around an icon that has text, and the start of that text. */
interface Line {
  element: DomElement;
  text: string;
}

/** Whether an element is a picture with no text, or may be drawn as one by a style sheet. */
export function isIcon(element: DomElement): boolean {
  if (element.localName === 'svg') return true;
  if (!/^(?:i|b|span|em|div|abbr)$|-icon$/.test(element.localName)) return false;
  if (!element.firstElementChild) return !hasText(element) || isGlyph(element);
  const isPicture = attribute(element, 'role') === 'img' || RATING.test(ownLabelOf(element));
  return isPicture && !hasText(element) && !element.querySelector('img');
}

/** Puts words or a mark for each icon that says something that the text does not, and removes the drawings. */
export function showIcons(elements: DomElement[]): void {
  const icons = elements.filter((element) => element.localName === 'img' || isIcon(element)).map(describe);
  // What is in an icon is no text to read, but for a space between words.
  for (const { element } of icons) {
    if (element.firstElementChild || hasText(element)) element.textContent = '';
  }

  const lines = new Map<DomElement, Line | undefined>();
  const lineAround = (element: DomElement | null): Line | undefined => {
    if (element && !lines.has(element)) {
      const text = textOf(element).slice(0, MAX_LINE_CHARACTERS).toLowerCase();
      lines.set(element, text ? { element, text } : lineAround(element.parentElement));
    }
    return element ? lines.get(element) : undefined;
  };
  const telling = icons
    .filter(({ label, mark, cell }) => label || mark || cell)
    .map((icon) => ({ ...icon, line: lineAround(icon.element) }));
  const groupsWith = (wanted: Mark) =>
    new Set(telling.filter(({ mark }) => mark === wanted).map(({ line }) => line?.element.parentElement));
  const [ticked, crossed] = [groupsWith('✓'), groupsWith('✗')];

  for (const { line, ...icon } of telling) {
    const group = line?.element.parentElement;
    const meaning = meaningOf(icon, line, ticked.has(group) && crossed.has(group));
    if (!meaning) continue;
    icon.element.after(` ${meaning} `);
    if (icon.element.localName === 'img') icon.element.remove();
  }
  for (const cell of withTag(elements, 'td')) if (!hasText(cell)) fillEmptyCell(cell);
  for (const svg of withTag(elements, 'svg')) svg.remove();
}

function describe(element: DomElement): Icon {
  const cell = nearest(element, isCell);
  return { element, label: labelOf(element), mark: markOf(element, cell !== null), cell };
}

/** Outside cells and lists, a tick or a cross tells something only where it is contrasted with the other. */
function meaningOf(
  { element, label, mark, cell }: Icon,
  line: Line | undefined,
  isContrasted: boolean,
): string | undefined {
  const isImage = element.localName === 'img';
  const isSaid = label !== '' && line?.text.includes(label.toLowerCase());
  const isRating = !isImage && RATING.test(label);
  const control = nearest(element, isControl);
  if (control) {
    if (!isImage && label && !ownLabelOf(control)) control.setAttribute('aria-label', label);
    return isRating && !isSaid ? label : undefined;
  }
  const words = DECORATION.test(label) ? '' : label;
  if (cell && !(line && cell.contains(line.element))) {
    if (isImage && !mark && !YES_OR_NO.test(label)) return undefined;
    return words || ownLabelOf(cell) || mark || label;
  }
  if (isSaid && !mark) return undefined;
  if (isRating || YES_OR_NO.test(label)) return label;
  if (mark) return cell || isContrasted || isWithin(element, /^li$/) ? mark : undefined;
  if (isImage || attribute(element, 'aria-hidden') === 'true') return undefined;
  const isDescription =
    attribute(element, 'role') === 'img' && words.split(' ').length >= MIN_DESCRIPTION_WORDS;
  const isInText = isMidSentence(element) || /^(?:li|td|p)$/.test(line?.element.localName ?? '');
  return isDescription || isInText ? words : undefined;
}

/** The label may be on the cell, or on any wrapper in it. A cell with a picture must at least not look empty. */
function fillEmptyCell(cell: DomElement): void {
  if (cell.querySelector('img[alt], input, a, td')) return;
  const inner = select(cell, '*');
  const label = [cell, ...inner].map(ownLabelOf).find(Boolean) ?? '';
  // A button's label is most often an action, such as Delete.
  if (withTag(inner, 'button').length > 0 && !YES_OR_NO.test(label)) return;
  const picture = cell.querySelector('svg, i[class]');
  cell.append(label || (markOf(cell, true) ?? (picture ? unlabelled(picture) : '')));
}

function unlabelled(icon: DomElement): string {
  const colour = /green|red|gr[ae]y/.exec(attribute(icon, 'class'))?.[0];
  return `[${[colour, nameInSet(icon), 'icon'].filter(Boolean).join(' ')}]`;
}

function isCell(element: DomElement): boolean {
  return /^(?:t[dh]|dd)$/.test(element.localName) || /^(?:grid)?cell$/.test(attribute(element, 'role'));
}

function isControl(element: DomElement): boolean {
  return /^(?:a|button|summary|label)$/.test(element.localName) || attribute(element, 'role') === 'button';
}

function ownLabelOf(element: DomElement): string {
  return collapseSpaces(
    firstAttribute(element, ['aria-label', 'alt', 'title', 'data-original-title', 'data-tooltip']),
  );
}

function labelOf(icon: DomElement): string {
  const [title = null] = icon.localName === 'svg' ? withTag(Array.from(icon.children), 'title') : [];
  const wrapper = icon.previousElementSibling || icon.nextElementSibling ? null : icon.parentElement;
  const isWrapped = wrapper?.localName === 'span' && !hasText(wrapper) && !isIcon(wrapper);
  return ownLabelOf(icon) || textOf(title) || (isWrapped ? ownLabelOf(wrapper) : '');
}
