import {
  attribute,
  type DomElement,
  firstAttribute,
  hasText,
  isWithin,
  named,
  nearest,
  oneLine,
  textOf,
  withTag,
} from '../dom';
import { isInline, isMidSentence } from './lines';

/** These fonts draw a word, such as `check`, as a picture. */
const LIGATURE_FONT = /material-(?:icons|symbols)|google-symbols/;
const TICK = named('check|checkmark|tick|yes|ok|done|included|supported');
const CROSS = named(
  'times|xmark|cross|close|cancel|clear|remove|ban|no|not|excluded|unsupported|x(?=-(?:mark|circle|lg)|$| )',
);
const DASH = named('minus|dash');
/** Utility classes, such as `no-wrap` and `overflow-x`, which look like the names above. */
const UTILITY = /(?:^|\s)(?:no-|not-|overflow-|form-check)\S*/g;
const VERDICT = /^(?:yes|no|(?:not |un)?(?:included|available|supported))$/i;
const RATING = /\d.{0,20}(?:stars?|out of|\/ ?(?:5|10))|^rat(?:ed|ing)\b.{0,20}\d/i;
/** A label that only says what the picture is. */
const DECORATION =
  /icon|logo|arrow|chevron|caret|avatar|bullet|loading|spinner|image|external|new (?:tab|window)|svg|^layer|^group|\w_\w/i;
const NAMING = ['class', 'data-icon', 'data-testid', 'data-lucide', 'data-feather', 'name', 'icon'];

type Mark = '✓' | '✗';

/** Whether an element is a small picture and no text, or may be drawn as one by a style sheet. */
export function isIcon(element: DomElement): boolean {
  const { localName } = element;
  if (localName === 'svg') return true;
  if (!/^(?:i|span|em|div|abbr)$|-icon$/.test(localName)) return false;
  if (isLigature(element)) return true;
  return (
    (!element.firstElementChild || attribute(element, 'role') === 'img') &&
    !hasText(element) &&
    !element.querySelector('img')
  );
}

function isLigature(element: DomElement): boolean {
  return LIGATURE_FONT.test(attribute(element, 'class')) && /^\w+$/.test(textOf(element));
}

/** Puts words or a mark for each icon that says something that the text does not, and removes the drawings. */
export function showIcons(elements: DomElement[]): void {
  const icons = elements
    .filter((element) => element.localName === 'img' || isIcon(element))
    .map((element) => ({ element, label: labelOf(element), mark: markOf(element) }));
  for (const { element } of icons) if (element.firstChild) element.textContent = '';
  const telling = icons.filter(({ label, mark }) => label || mark);

  const holders = new Holders();
  const marksIn = new Map<DomElement | null, Set<Mark>>();
  for (const { element, mark } of telling) {
    const group = holders.groupOf(element);
    if (mark) marksIn.set(group, (marksIn.get(group) ?? new Set<Mark>()).add(mark));
  }
  const meanings = telling.map(({ element, label, mark }) => {
    const isContrasted = marksIn.get(holders.groupOf(element))?.size === 2;
    return meaningOf(element, label, mark, isContrasted, holders);
  });
  telling.forEach(({ element }, index) => {
    if (!meanings[index]) return;
    element.after(` ${meanings[index]} `);
    if (element.localName === 'img') element.remove();
  });

  for (const cell of withTag(elements, 'td')) {
    if (!hasText(cell) && !cell.querySelector('img[alt], input, a'))
      cell.append(ownLabelOf(cell) || (markOf(cell) ?? ''));
  }
  for (const svg of withTag(elements, 'svg')) svg.remove();
}

function meaningOf(
  icon: DomElement,
  label: string,
  mark: Mark | undefined,
  isContrasted: boolean,
  holders: Holders,
): string | undefined {
  const isImage = icon.localName === 'img';
  const control = nearest(icon, ({ localName }) => localName === 'a' || localName === 'button');
  if (control) {
    if (!isImage && label && !ownLabelOf(control)) control.setAttribute('aria-label', label);
    return !isImage && RATING.test(label) && !holders.says(icon, label) ? label : undefined;
  }
  const words = DECORATION.test(label) ? '' : label;
  const cell = nearest(icon, isCell);
  if (cell && !holders.hasText(cell)) {
    if (isImage && !mark) return undefined;
    return words || ownLabelOf(cell) || mark || label;
  }
  if (holders.says(icon, label)) return undefined;
  if (VERDICT.test(label) || (RATING.test(label) && !isImage)) return label;
  if (mark && (cell || isContrasted || (mark === '✗' && isWithin(icon, /^li$/)))) return mark;
  if (isImage || attribute(icon, 'aria-hidden') === 'true') return undefined;
  const isDescription = attribute(icon, 'role') === 'img' && words.split(' ').length > 4;
  const isInText = isMidSentence(icon) || (isInline(icon) && isWithin(icon, /^(?:li|td|p)$/));
  return isDescription || isInText ? words : undefined;
}

function isCell(element: DomElement): boolean {
  return /^(?:t[dh]|dd)$/.test(element.localName) || /^(?:grid)?cell$/.test(attribute(element, 'role'));
}

function ownLabelOf(element: DomElement): string {
  return oneLine(
    firstAttribute(element, ['aria-label', 'alt', 'title', 'data-original-title', 'data-tooltip']),
  );
}

function labelOf(icon: DomElement): string {
  const title = icon.localName === 'svg' ? withTag(Array.from(icon.children), 'title')[0] : undefined;
  const { parentElement: parent } = icon;
  const isWrapped =
    parent?.localName === 'span' &&
    !icon.previousElementSibling &&
    !icon.nextElementSibling &&
    !isIcon(parent) &&
    !hasText(parent);
  return ownLabelOf(icon) || textOf(title ?? null) || (isWrapped ? ownLabelOf(parent) : '');
}

/** Tells a tick or a cross by its class, or the name of its file or symbol. */
function markOf(icon: DomElement): Mark | undefined {
  const symbol = icon.localName === 'svg' ? withTag(Array.from(icon.children), 'use')[0] : undefined;
  const file = (symbol ? firstAttribute(symbol, ['href', 'xlink:href']) : attribute(icon, 'src'))
    .split(/[/#]/)
    .at(-1)!;
  const names = [
    ...NAMING.map((name) => attribute(icon, name)),
    file.length <= 24 ? file.replace(/\.\w+$/, '') : '',
    isLigature(icon) ? textOf(icon) : '',
  ]
    .join(' ')
    .replace(UTILITY, (name) => (/-(?:included|available|supported)/.test(name) ? name : ''))
    .replace(/([a-z])([A-Z])/g, '$1-$2');
  if (CROSS.test(names) || (DASH.test(names) && nearest(icon, isCell))) return '✗';
  return TICK.test(names) ? '✓' : undefined;
}

/** The text around icons, read once however many icons share it. */
class Holders {
  private readonly texts = new Map<DomElement, string>();

  hasText(element: DomElement): boolean {
    return this.textOf(element) !== '';
  }

  /** The list or grid that an icon's line is one of. */
  groupOf(icon: DomElement): DomElement | null {
    return this.lineOf(icon)?.parentElement ?? null;
  }

  /** Whether the text beside an icon has its label already. */
  says(icon: DomElement, label: string): boolean {
    const line = this.lineOf(icon);
    return label !== '' && line !== null && this.textOf(line).slice(0, 500).includes(label.toLowerCase());
  }

  private lineOf(icon: DomElement): DomElement | null {
    return nearest(icon, (element) => this.hasText(element));
  }

  private textOf(element: DomElement): string {
    if (!this.texts.has(element)) this.texts.set(element, textOf(element).toLowerCase());
    return this.texts.get(element)!;
  }
}
