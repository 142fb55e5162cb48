import type { Limits } from '../limits';

export type Dom = ReturnType<typeof createDom>;

/** Built-ins as they were before the page's scripts ran, and small helpers. */
export function createDom({ limits }: { limits: Limits }) {
  const { Map, Set, WeakMap, WeakSet, WeakRef, URL } = window;
  const { stringify } = JSON;
  const { get } = Reflect;
  const documentPrototype = Document.prototype;
  const ids = new WeakMap<Element, number>();
  let lastId = 0;

  const MESSAGE = /error|invalid|feedback|help|hint|warning|validation|message|msg/i;

  const cut = (text: string) => text.slice(0, limits.textLength);

  return {
    ...{ Map, Set, WeakMap, WeakSet, WeakRef },
    cut,
    styleOf: window.getComputedStyle.bind(window),
    isElement: (node: Node): node is Element => node.nodeType === 1,
    isText: (node: Node): node is Text => node.nodeType === 3,

    is: <Tag extends keyof HTMLElementTagNameMap>(
      element: Element,
      tag: Tag,
    ): element is HTMLElementTagNameMap[Tag] => element.localName === tag,

    /** Not the property, which a form's field of the same name would replace. */
    attribute: (element: Element, name: string) => cut(element.getAttribute(name) ?? '').trim(),

    /** It looks like a hint or a complaint. */
    isMessage: (element: Element) =>
      element.matches('output, [role=alert], [role=status], [aria-live]') ||
      MESSAGE.test(`${element.getAttribute('class')} ${element.getAttribute('id')}`),

    /** An image or a form may have taken the property's name. */
    ofDocument: <Name extends keyof Document>(name: Name) =>
      get(documentPrototype, name, document) as Document[Name],

    /** Its text is drawn as dots. */
    isMasked: (style: CSSStyleDeclaration) =>
      /disc|circle|square/.test(style.getPropertyValue('-webkit-text-security')),

    /** From the element itself outwards, through slots and shadow roots. */
    ancestorsOf(element: Element | undefined): Element[] {
      const ancestors = [];
      // A field named `parentElement` would make a loop.
      for (let at = element; at && ancestors.length < limits.depth;) {
        ancestors.push(at);
        at = at.assignedSlot ?? at.parentElement ?? (at.parentNode as ShadowRoot | null)?.host;
      }
      return ancestors;
    },

    idOf(element: Element): number {
      if (!ids.has(element)) ids.set(element, ++lastId);
      return ids.get(element)!;
    },

    addressOf: (written: string, element: Element) =>
      cut(URL.parse(written, element.baseURI)?.href ?? written),

    /** Some libraries give arrays and strings a `toJSON` of their own, which this passes over. */
    toJson: (value: unknown) =>
      stringify(value, function (this: Record<string, unknown>, key) {
        return this[key] === false ? undefined : this[key];
      }),
  };
}
