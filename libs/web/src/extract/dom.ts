import { parseHTML } from 'linkedom';

/** The little of the DOM that is used here. TypeScript's own DOM types would leak into the whole program. */
export interface DomNode {
  readonly nodeType: number;
  readonly firstChild: DomNode | null;
  readonly nextSibling: DomNode | null;
  textContent: string;
  remove(): void;
}

export interface DomElement extends DomNode {
  readonly localName: string;
  readonly parentElement: DomElement | null;
  readonly children: ArrayLike<DomElement>;
  readonly childNodes: readonly unknown[];
  readonly ownerDocument: unknown;
  innerHTML: string;
  getAttribute(name: string): string | null;
  getAttributeNames(): string[];
  setAttribute(name: string, value: string): void;
  matches(selector: string): boolean;
  closest(selector: string): DomElement | null;
  querySelector(selector: string): DomElement | null;
  querySelectorAll(selector: string): ArrayLike<DomElement>;
  before(node: unknown): void;
  replaceWith(text: string): void;
}

export const isElement = (node: DomNode): node is DomElement => node.nodeType === 1;
export const isText = (node: DomNode): boolean => node.nodeType === 3;

const SCAFFOLDING = /<\/?(?:!doctype|html|head|body)(?:\s[^<>]*)?>/gi;
/** XHTML's way, after which linkedom would take the rest of the page for a script. */
const SELF_CLOSED = /<(script|style|title|iframe|textarea)(\s[^<>]*)?\/>/gi;

/** Puts all of a page into one body, since linkedom does not mend missing or misplaced html and body tags. */
export function parseBody(html: string): DomElement {
  const content = html.replace(SCAFFOLDING, '').replace(SELF_CLOSED, '<$1$2></$1>');
  const page = `<html><head></head><body>${content}</body></html>`;
  return (parseHTML(page) as { document: { body: DomElement } }).document.body;
}

export function select(root: DomElement, selector: string): DomElement[] {
  return Array.from(root.querySelectorAll(selector));
}

export function textOf(element: DomElement | null): string {
  return element?.textContent.replace(/\s+/g, ' ').trim() ?? '';
}

export function lengthOf(elements: DomElement | DomElement[]): number {
  return [elements].flat().reduce((sum, element) => sum + textOf(element).length, 0);
}

/** Moves an element's content out of it, leaving it empty. */
export function hoistContent(element: DomElement): void {
  for (const child of [...element.childNodes]) element.before(child);
}
