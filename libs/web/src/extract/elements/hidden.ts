import {
  attribute,
  type DomElement,
  type DomNode,
  isElement,
  firstAttribute,
  hasText,
  isText,
  isWithin,
  lengthOf,
  named,
  namesOf,
  nearest,
  select,
  textOf,
} from '../dom';
import { isIcon } from './icons';
import { isInline, isMidSentence } from './lines';

const HIDDEN_STYLE = /(?:^|;)\s*(?:display\s*:\s*none|visibility\s*:\s*hidden)/i;
const INVISIBLE_STYLE = /(?:^|;)\s*(?:(?:font-size|opacity)\s*:\s*0[a-z%]*\s*(?:[;!]|$)|left\s*:\s*-\d{4})/i;

const TOGGLE_TARGETS = ['aria-controls', 'data-bs-target', 'data-target'];
const FOLDED =
  /accordion|collaps|faq|answer|spoiler|expandable|(?:read|show).?more|tab.?(?:pane|content)|toggle.{0,2}content/i;
const FOLDING_GROUP = /accordion|faq/i;
const OVERLAY =
  /modal|dialog|pop.?(?:up|over)|drawer|lightbox|off.?canvas|dropdown|tooltip|cookie|consent|clone|duplicate/i;
const MENU = named('menu|submenu|nav|navbar|navigation|search|cart|login|error|success');
const FOR_SCREEN_READERS = /sr-only|visually-?hidden|screen-?reader|offscreen/i;

/** Elements whose words are all that they are, and that make no sense empty. */
const NEEDS_WORDS = /^(?:h[1-6]|a|t[dh]|d[dt])$/;
const MIN_PAGE_CHARACTERS = 200;
const MAX_PHRASE_CHARACTERS = 60;

interface Page {
  length: number;
  /** The ids of the elements that a button unfolds. */
  toggled: Set<string>;
  headings: DomElement[];
  /** Whether nearly all of the text outside dialogs is marked `aria-hidden`, in one piece or in many. */
  isMostlyAriaHidden: boolean;
}

/** Removes what no reader would see. What a click or the page's own scripts would show is kept. */
export function removeHidden(body: DomElement, elements: DomElement[]): void {
  const marked = elements.filter((element) => isUndisplayed(element) || isAriaHidden(element));
  if (marked.length === 0) return;
  let page: Page | undefined;
  // All are judged before any goes, so that the order does not matter.
  const hidden = marked.filter((element) => {
    if (!hasText(element) || element.localName === 'svg') return isUndisplayed(element);
    if (isShownLater(element, (page ??= describePage(body, elements)))) return false;
    return isUndisplayed(element) || !isVisibleDespiteAriaHidden(element, page);
  });
  for (const element of hidden) {
    const isOnlyAnchor =
      /^(?:a|span|div)$/.test(element.localName) && !element.firstChild && !element.hasAttribute('href');
    if (!isOnlyAnchor) element.remove();
  }
}

function describePage(body: DomElement, elements: DomElement[]): Page {
  const targets = elements
    .filter((element) => element.hasAttribute('aria-expanded') || element.hasAttribute('aria-selected'))
    .filter((toggle) => !toggle.hasAttribute('aria-haspopup'))
    .flatMap((toggle) =>
      (firstAttribute(toggle, TOGGLE_TARGETS) || attribute(toggle, 'href')).split(/[\s#]+/),
    );
  return {
    length: lengthOf(body),
    toggled: new Set(targets.filter(Boolean)),
    headings: elements.filter(({ localName }) => localName === 'h1'),
    isMostlyAriaHidden: isMostlyAriaHidden(body),
  };
}

function isMostlyAriaHidden(body: DomElement): boolean {
  let [accessible, ariaHidden] = [0, 0];
  function visit(node: DomNode): void {
    if (isText(node)) accessible += textOf(node).length;
    if (!isElement(node) || isUndisplayed(node) || isPopUp(node)) return;
    if (!isAriaHidden(node)) node.childNodes.forEach(visit);
    else if (!isOverlay(node) && isProse(node)) ariaHidden += lengthOf(node);
  }
  visit(body);
  // The slides of carousels alone can outweigh the rest of a page, but not by this much.
  return ariaHidden > accessible * 3 && ariaHidden >= MAX_PHRASE_CHARACTERS;
}

export function isUndisplayed(element: DomElement): boolean {
  if (element.hasAttribute('hidden')) return true;
  if (element.localName === 'dialog' && !element.hasAttribute('open')) return true;
  const style = attribute(element, 'style');
  // On a wrapper or an image, the second kind of style is a trick of layout or animation.
  return (
    HIDDEN_STYLE.test(style) ||
    (INVISIBLE_STYLE.test(style) && !element.firstElementChild && hasText(element))
  );
}

function isAriaHidden(element: DomElement): boolean {
  return attribute(element, 'aria-hidden') === 'true';
}

function isShownLater(element: DomElement, page: Page): boolean {
  if (attribute(element, 'role') === 'tabpanel' || attribute(element, 'hidden') === 'until-found') {
    return true;
  }

  return !isOverlay(element) && (isWholePage(element, page) || (isFolded(element, page) && isProse(element)));
}

function isOverlay(element: DomElement): boolean {
  return isPopUp(element) || (OVERLAY.test(namesOf(element)) && !element.querySelector('main'));
}

function isPopUp(element: DomElement): boolean {
  return /dialog|menu|listbox|tooltip|alert/.test(`${element.localName} ${attribute(element, 'role')}`);
}

/** Many a page is hidden until its scripts have run. */
function isWholePage(element: DomElement, { length, headings }: Page): boolean {
  const own = lengthOf(element);
  if (own <= length / 2) return false;
  if (element.localName === 'main' || element.querySelector('main')) return true;
  if (headings.length > 0) return headings.every((heading) => element.contains(heading));
  return own >= MIN_PAGE_CHARACTERS && own > length * 0.8 && select(element, 'p, li, tr, br').length > 1;
}

/** Whether it is the answer to a question, a closed section or the like. */
function isFolded(element: DomElement, { toggled }: Page): boolean {
  const { parentElement: parent, previousElementSibling: previous } = element;
  return (
    toggled.has(attribute(element, 'id')) ||
    FOLDED.test(`${namesOf(element)} ${attribute(element, 'itemprop')}`) ||
    (previous !== null &&
      FOLDING_GROUP.test(`${namesOf(parent)} ${namesOf(parent?.parentElement ?? null)}`)) ||
    element.localName === 'dd' ||
    element.hasAttribute('x-collapse') ||
    (previous !== null && isToggle(previous))
  );
}

function isToggle(element: DomElement): boolean {
  const control = [element, element.firstElementChild].find((one) => one?.hasAttribute('aria-expanded'));
  if (control) return !control.hasAttribute('aria-haspopup');
  const isTitle = /^(?:h[2-6]|button|a|dt)$/.test(element.localName) || element.hasAttribute('onclick');
  return element.localName === 'summary' || (isTitle && /[?？]$/.test(textOf(element)));
}

/** Menus and forms fold too. */
function isProse(element: DomElement): boolean {
  if (MENU.test(namesOf(element)) || isWithin(element, /^(?:nav|header|footer|button|a)$/)) return false;
  return lengthOf(select(element, 'a, button, label, select')) < lengthOf(element) / 2;
}

/**
 * `aria-hidden` hides only from screen readers. Most often a style sheet hides the element too, or it says
 * again what is beside it. But a whole page is marked so behind an open dialog, and so are some plain words.
 */
function isVisibleDespiteAriaHidden(element: DomElement, page: Page): boolean {
  if (isIcon(element) || isWithin(element, /^ruby$/)) return true;
  if (isInline(element) && isPartOfText(element)) return true;
  if (element.querySelector('main, h1') || /^(?:main|h1)$/.test(element.localName)) return true;
  if (isOverlay(element)) return false;
  if (element.querySelector('article')) return true;
  if (page.isMostlyAriaHidden && !isInline(element)) return isProse(element);
  const length = lengthOf(element);
  const isMuch = length > page.length / 2 || select(element, 'p').length > 2;
  return isMuch && length >= MAX_PHRASE_CHARACTERS && isProse(element);
}

function isPartOfText(element: DomElement): boolean {
  const neighbours = [element.previousElementSibling, element.nextElementSibling];
  if (neighbours.some((neighbour) => FOR_SCREEN_READERS.test(namesOf(neighbour)))) return false;
  if (isMidSentence(element)) return lengthOf(element) <= MAX_PHRASE_CHARACTERS;
  const holder = nearest(
    element.parentElement,
    (one) => NEEDS_WORDS.test(one.localName) || one.hasAttribute('aria-label'),
  );
  return holder !== null && !hasAccessibleText(holder);
}

const accessibleTextCache = new WeakMap<DomElement, boolean>();

/** Whether some of its text is not marked `aria-hidden`. */
function hasAccessibleText(element: DomElement): boolean {
  if (!accessibleTextCache.has(element)) {
    const isAccessible = (node: DomNode) =>
      isElement(node) ? !isAriaHidden(node) && hasAccessibleText(node) : hasText(node);
    accessibleTextCache.set(element, element.childNodes.some(isAccessible));
  }
  return accessibleTextCache.get(element)!;
}
