import type { Budget, Limits } from '../../limits';
import type { DocumentData } from '../../page-data';
import type { Dom } from '../dom';
import type { Hooks } from '../hooks';
import type { Fields } from './fields';
import type { Modals } from './modals';
import type { Walker } from './walker';

interface Parts {
  limits: Limits;
  dom: Dom;
  hooks: Hooks;
  fields: Fields;
  modals: Modals;
  walker: Walker;
}

/** What Node calls. */
export function createReader({ limits, dom, hooks, fields, modals, walker }: Parts) {
  const newId = () => crypto.getRandomValues(new Uint32Array(4)).join('-');
  let documentId = newId();
  addEventListener('pageshow', ({ persisted }) => persisted && (documentId = newId()));
  const elements = new dom.Map<number, WeakRef<Element>>();

  function focusedElement(): Element | null {
    let focused = dom.ofDocument('activeElement');
    for (let inner; focused && (inner = hooks.shadowRootOf(focused)?.activeElement);) focused = inner;
    return focused;
  }

  return {
    read(budget: Budget): string {
      const { nodes, found, dialogs, shadowRoots, cutBy } = walker(budget);
      const modal = modals.findModal(dialogs);
      const focused = focusedElement();
      for (const [id, element] of elements) if (!element.deref()) elements.delete(id);
      for (const { element, data, dialogs: around } of found.values()) {
        elements.set(dom.idOf(element), new dom.WeakRef(element));
        data.isFocused = element === focused;
        if (modal && !around.includes(modal.dialog)) data.isInert ||= !modal.isInReach(element);
      }
      const allFields = [document, ...shadowRoots].flatMap(fields.allIn);
      const editors = [...found.values()]
        .filter(({ element, data }) => data.role === 'password' && !fields.isField(element))
        .map(({ element }) => fields.dataOfEditor(element));
      const data: DocumentData = {
        id: documentId,
        title: dom.cut(dom.ofDocument('title')),
        nodes,
        fields: [...editors, ...allFields.map((field) => fields.dataOf(field))].slice(0, limits.controls),
        cutBy: cutBy ?? (allFields.length > limits.controls ? 'controls' : undefined),
      };
      return dom.toJson(data);
    },

    element(ofDocument: string, id: number): Element | undefined {
      const element = ofDocument === documentId ? elements.get(id)?.deref() : undefined;
      return element?.isConnected ? element : undefined;
    },
  };
}
