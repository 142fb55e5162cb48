/* eslint-disable @typescript-eslint/unbound-method -- The proxies pass `this` on. */
import type { Dom } from './dom';

export type Hooks = ReturnType<typeof createHooks>;

/** Records what cannot be read from the DOM later: listeners, closed shadow roots, and fields that were passwords. */
export function createHooks({ dom }: { dom: Dom }) {
  const PRESSES = ['click', 'dblclick', 'mousedown', 'mouseup', 'pointerdown', 'pointerup'];
  /** An element that listens for more kinds of event than this is a framework's root. */
  const MOST_KINDS = 20;
  const { apply } = Reflect;
  const listeners = new dom.WeakMap<object, Map<unknown, Set<unknown>>>();
  const shadowRoots = new dom.WeakMap<Element, ShadowRoot>();
  const shadowRootListeners: ((root: ShadowRoot) => void)[] = [];
  const passwords = new dom.WeakSet<Node>();
  const passwordNames = new dom.Set<string>();
  const refused = new dom.WeakSet<EventTarget>();

  function noteTypes(changes: MutationRecord[]) {
    for (const { oldValue, target } of changes) {
      if (oldValue?.toLowerCase() === 'password') passwords.add(target);
    }
  }
  const observer = new MutationObserver(noteTypes);
  const listen = EventTarget.prototype.addEventListener;

  function observe(root: Document | ShadowRoot) {
    observer.observe(root, { subtree: true, attributeFilter: ['type'], attributeOldValue: true });
    listen.call(root, 'invalid', (event) => refused.add(event.target!), true);
    listen.call(root, 'input', (event) => refused.delete(event.target!), true);
  }

  function after<Method extends (...args: never[]) => unknown>(
    method: Method,
    note: (self: Element, args: unknown[], result: ReturnType<Method>) => void,
  ): Method {
    return new Proxy(method, {
      apply(target, self: Element | undefined, args: unknown[]) {
        const result = apply(target, self, args) as ReturnType<Method>;
        if (self) note(self, args, result);
        return result;
      },
    });
  }

  observe(document);
  const events = EventTarget.prototype;
  events.addEventListener = after(listen, (target, [type, listener]) => {
    const kinds = listeners.get(target) ?? new dom.Map<unknown, Set<unknown>>();
    const added = kinds.get(type) ?? new dom.Set();
    if (PRESSES.includes(type as string)) added.add(listener);
    listeners.set(target, kinds.set(type, added));
  });
  events.removeEventListener = after(events.removeEventListener, (target, [type, listener]) =>
    listeners.get(target)?.get(type)?.delete(listener),
  );
  Element.prototype.attachShadow = after(Element.prototype.attachShadow, (host, _args, root) => {
    shadowRoots.set(host, root);
    observe(root);
    for (const listener of shadowRootListeners) listener(root);
  });

  const shadowRootOf = (element: Element) => element.shadowRoot ?? shadowRoots.get(element);

  return {
    shadowRootOf,
    onShadowRoot: (listener: (root: ShadowRoot) => void) => void shadowRootListeners.push(listener),

    /** The element that a pointer would hit, looking into open and closed shadow roots. */
    elementAt(x: number, y: number, root: DocumentOrShadowRoot = document): Element | undefined {
      let found = root.elementFromPoint(x, y) ?? undefined;
      while (found) {
        const inner = shadowRootOf(found)?.elementFromPoint(x, y);
        if (!inner || inner === found || inner.getRootNode() === found.getRootNode()) break;
        found = inner;
      }
      return found;
    },

    wasRefused: (field: Element) => refused.has(field),

    /** The children that are drawn, through shadow roots and slots. */
    childrenOf(element: Element): Iterable<Node> {
      if (dom.is(element, 'details') && !element.open) return element.querySelectorAll(':scope > summary');
      const assigned = dom.is(element, 'slot') ? element.assignedNodes() : [];
      return assigned.length > 0 ? assigned : (shadowRootOf(element) ?? element).childNodes;
    },

    hearsClicks(element: Element): boolean {
      const { onclick, onmousedown, ondblclick } = element as HTMLElement;
      const kinds = listeners.get(element);
      if (kinds && kinds.size > MOST_KINDS) return false;
      return !!(onclick ?? onmousedown ?? ondblclick) || PRESSES.some((type) => kinds?.get(type)?.size);
    },

    isPassword(field: Element): boolean {
      noteTypes(observer.takeRecords());
      // A button that shows the password may put a new element in the field's place.
      const name = dom.attribute(field, 'name') || dom.attribute(field, 'id');
      const isPassword =
        passwords.has(field) ||
        passwordNames.has(name) ||
        field.matches(
          '[type=password], [autocomplete~=current-password i], [autocomplete~=new-password i]',
        ) ||
        dom.isMasked(dom.styleOf(field));
      if (isPassword) passwords.add(field);
      if (isPassword && name) passwordNames.add(name);
      return isPassword;
    },
  };
}
