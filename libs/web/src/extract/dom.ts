import { collapseSpaces } from '@world/common';
import { parseHTML } from 'linkedom';

/** The little of the DOM that is used here. TypeScript's own DOM types would leak into the whole program. */
export interface DomNode {
  readonly nodeType: number;
  readonly parentElement: DomElement | null;
  readonly firstChild: DomNode | null;
  readonly previousSibling: DomNode | null;
  readonly nextSibling: DomNode | null;
  textContent: string;
  before(...nodes: Content[]): void;
  after(...nodes: Content[]): void;
  replaceWith(...nodes: Content[]): void;
  remove(): void;
}

export interface DomElement extends DomNode {
  readonly localName: string;
  readonly children: ArrayLike<DomElement>;
  readonly childNodes: readonly DomNode[];
  readonly firstElementChild: DomElement | null;
  readonly previousElementSibling: DomElement | null;
  readonly nextElementSibling: DomElement | null;
  readonly ownerDocument: { createElement(name: string): DomElement };
  readonly outerHTML: string;
  innerHTML: string;
  getAttribute(name: string): string | null;
  getAttributeNames(): string[];
  getAttributeNode(name: string): { value: string } | null;
  hasAttribute(name: string): boolean;
  setAttribute(name: string, value: string): void;
  removeAttribute(name: string): void;
  matches(selector: string): boolean;
  closest(selector: string): DomElement | null;
  contains(node: DomNode): boolean;
  querySelector(selector: string): DomElement | null;
  querySelectorAll(selector: string): ArrayLike<DomElement>;
  prepend(...nodes: Content[]): void;
  append(...nodes: Content[]): void;
}

/** A string stands for text, never for markup. */
export type Content = DomNode | string;

export const isElement = (node: DomNode): node is DomElement => node.nodeType === 1;
export const isText = (node: DomNode): boolean => node.nodeType === 3;

const SCAFFOLDING = /<\/?(?:!doctype|html|head|body)(?:\s[^<>]*)?>/gi;
/** XHTML's way, after which linkedom would take the rest of the page for a script. */
const SELF_CLOSED = /<(script|style|title|iframe|textarea)(\s[^<>]*)?\/>/gi;
/** Much of a page's markup, and of no use to a reader. MathJax's paths are named, and are kept. */
const SVG_SHAPES =
  /<\/?(?:circle|rect|polygon|polyline|stop)(?:\s[^<>]*)?>|<path(?! data-c=)\s[^<>]*>(?:<\/path>)?/g;
const ONLY_TAGS = /^(?:\*|[a-z\d]+(?:, [a-z\d]+)*)$/;
const MATHML_PREFIX = /<(\/?)(?:mml|m):/g;

/** Puts all of a page into one body, since linkedom does not mend missing or misplaced html and body tags. */
export function parseBody(html: string): DomElement {
  const content = html
    .replace(SCAFFOLDING, '')
    .replace(SVG_SHAPES, '')
    .replace(SELF_CLOSED, '<$1$2></$1>')
    .replace(MATHML_PREFIX, '<$1');
  const page = `<html><head></head><body>${content}</body></html>`;
  return (parseHTML(page) as { document: { body: DomElement } }).document.body;
}

export function select(root: DomElement, selector: string): DomElement[] {
  if (!ONLY_TAGS.test(selector)) return Array.from(root.querySelectorAll(selector));
  // Walking the tree is several times quicker than compiling a selector and running it.
  const tags = selector === '*' ? undefined : selector.split(', ');
  const found: DomElement[] = [];
  for (let element = root.firstElementChild; element; element = following(element, root)) {
    if (!tags || tags.includes(element.localName)) found.push(element);
  }
  return found;
}

function following(element: DomElement, root: DomElement): DomElement | null {
  let next = element.localName === 'template' ? null : element.firstElementChild;
  for (let level = element; !next && level !== root; level = level.parentElement!) {
    next = level.nextElementSibling;
  }
  return next;
}

/** Those of some elements that have one of the tags. */
export function withTag(elements: DomElement[], ...tags: string[]): DomElement[] {
  return elements.filter(({ localName }) => tags.includes(localName));
}

/** The nearest element that passes a test, from this one outwards. */
export function nearest(
  element: DomElement | null,
  test: (element: DomElement) => boolean,
): DomElement | null {
  while (element && !test(element)) element = element.parentElement;
  return element;
}

export function isWithin(element: DomElement | null, tags: RegExp): boolean {
  return nearest(element, ({ localName }) => tags.test(localName)) !== null;
}

export function attribute(element: DomElement | null, name: string): string {
  return element?.getAttributeNode(name)?.value.trim() ?? '';
}

/** The first of these attributes that has a value. */
export function firstAttribute(element: DomElement, names: string[]): string {
  return names.map((name) => attribute(element, name)).find(Boolean) ?? '';
}

/** An element's classes and id, which tell what it is for. */
export function namesOf(element: DomElement | null): string {
  return `${attribute(element, 'class')} ${attribute(element, 'id')}`;
}

/** Matches any of some words in `namesOf` an element. */
export function named(words: string): RegExp {
  return new RegExp(`(?:^|[^a-z])(?:${words})(?![a-z])`, 'i');
}

export function textOf(node: DomNode | null): string {
  return collapseSpaces(node?.textContent ?? '');
}

export function hasText(node: DomNode): boolean {
  if (isText(node)) return /\S/.test(node.textContent);
  for (let child = node.firstChild; child; child = child.nextSibling) if (hasText(child)) return true;
  return false;
}

export function lengthOf(elements: DomElement | DomElement[]): number {
  return [elements].flat().reduce((sum, element) => sum + textOf(element).length, 0);
}

/** Moves an element's content to just after it, leaving it empty. */
export function hoistContent(element: DomElement): void {
  for (const child of element.childNodes.toReversed()) element.after(child);
}

/** Makes an element for the page that `neighbour` is in. */
export function create(
  neighbour: DomElement,
  tag: string,
  attributes: Record<string, string>,
  ...content: Content[]
): DomElement {
  const element = neighbour.ownerDocument.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...content);
  return element;
}

/** Puts something else in an element's place. Its id stays, since an address may name it. */
export function replace(element: DomElement, ...content: Content[]): void {
  const id = attribute(element, 'id');
  if (id) element.before(create(element, 'span', { id }));
  element.replaceWith(...content);
}
