import { attribute, type DomElement, type DomNode, hoistContent, nearest } from './dom';
import { isUndisplayed } from './elements/hidden';
import { placeStreamedParts } from './elements/streamed';

/** The steps that follow recurse, and slow down with depth. */
const MAX_WRAPPER_DEPTH = 60;
const MAX_DEPTH = 100;
/** Setting an attribute searches all the others. */
const MAX_ATTRIBUTES_MENDED = 100;
const WRAPPER = /^(?:div|span|section|article|center|font|b|i)$/;

const CELL = { ends: /^t[dh]$/, within: /^(?:tr|table)$/ };
const DEFINITION = { ends: /^d[dt]$/, within: /^(?:dl|table)$/ };
/** In a browser, each of these tags ends an element that was left open, looking no further out than `within`. */
const IMPLIED_ENDS = new Map([
  ['td', CELL],
  ['th', CELL],
  ['tr', { ends: /^tr$/, within: /^table$/ }],
  ['li', { ends: /^li$/, within: /^(?:[uod]l|menu|table|nav|section|article|blockquote|details)$/ }],
  ['dt', DEFINITION],
  ['dd', DEFINITION],
  ['a', { ends: /^a$/, within: /^(?:table|object)$/ }],
]);

/** Makes linkedom's tree more like the one that a browser builds, and limits its depth. */
export function mend(body: DomElement): void {
  placeStreamedParts(body);
  mendChildren(body, 1);
}

function mendChildren(parent: DomElement, depth: number): void {
  for (let element = parent.firstElementChild; element; element = element.nextElementSibling) {
    const unclosed = endedBy(element);
    if (unclosed) return endBefore(element, unclosed);
    lowerAttributeNames(element);
    if (depth > MAX_DEPTH && isUndisplayed(element)) element.textContent = '';
    else if (isTooDeep(element, depth) || isShadowRoot(element)) hoistContent(element);
    else mendChildren(element, depth + 1);
  }
}

/** HTML's attribute names have no case, but linkedom's do. */
function lowerAttributeNames(element: DomElement): void {
  for (const name of element.getAttributeNames().slice(0, MAX_ATTRIBUTES_MENDED)) {
    if (/^[A-Z][A-Za-z-]*$/.test(name)) element.setAttribute(name.toLowerCase(), attribute(element, name));
  }
}

function endedBy(element: DomElement): DomElement | undefined {
  const rule = IMPLIED_ENDS.get(element.localName);
  if (!rule) return undefined;
  const { ends, within } = rule;
  const outer = nearest(
    element.parentElement,
    ({ localName }) => ends.test(localName) || within.test(localName),
  );
  if (!outer || !ends.test(outer.localName)) return undefined;
  // An anchor that is no link does no harm by staying open.
  return outer.localName === 'a' && !outer.hasAttribute('href') ? undefined : outer;
}

/** Moves an element, and all that follows it in `outer`, to after `outer`. */
function endBefore(element: DomElement, outer: DomElement): void {
  const rest: DomNode[] = [element];
  for (let level = element; level !== outer; level = level.parentElement!) {
    for (let node = level.nextSibling; node; node = node.nextSibling) rest.push(node);
  }
  for (const node of rest.reverse()) outer.after(node);
}

function isTooDeep(element: DomElement, depth: number): boolean {
  if (depth <= MAX_WRAPPER_DEPTH || !element.firstElementChild) return false;
  const mayHide = ['hidden', 'aria-hidden', 'style'].some((name) => element.hasAttribute(name));
  return depth > MAX_DEPTH || (WRAPPER.test(element.localName) && !mayHide);
}

function isShadowRoot(element: DomElement): boolean {
  return element.localName === 'template' && element.hasAttribute('shadowrootmode');
}
