import type { Dom } from '../dom';
import type { Visibility } from './visibility';

export type Captions = ReturnType<typeof createCaptions>;

/** The `<label>` elements of fields. */
export function createCaptions({ dom, visibility }: { dom: Dom; visibility: Visibility }) {
  const MOST_LABELS = 5;
  /** For each document or shadow root. A field's own `labels` would search the whole of it for each field. */
  const indexes = new dom.Map<Node, Map<Element | null, HTMLLabelElement[]>>();

  function labelsOf(field: Element): HTMLLabelElement[] {
    const root = field.getRootNode() as Document | ShadowRoot;
    if (!indexes.has(root)) {
      const index = new dom.Map<Element | null, HTMLLabelElement[]>();
      for (const label of root.querySelectorAll('label')) {
        index.set(label.control, [...(index.get(label.control) ?? []), label].slice(0, MOST_LABELS));
      }
      indexes.set(root, index);
    }
    return indexes.get(root)!.get(field) ?? [];
  }

  /** A field may have a label that is only its picture, and one that holds a complaint. */
  function shownLabelOf(field: Element): HTMLLabelElement | undefined {
    const isComplaint = (label: Element) => label.previousElementSibling === field && label.matches('.error');
    const shown = labelsOf(field).filter((label) => visibility.isShown(label) && !isComplaint(label));
    return shown.find((label) => label.textContent.trim()) ?? shown[0];
  }

  /** The words that name a field, without the hints, units and complaints that its label may also hold. */
  function captionOf(field: Element): { text: string; nodes: Text[] } {
    const label = shownLabelOf(field);
    if (!label) return { text: '', nodes: [] };
    const strict = visibility.wordsOf(label, { leavesOut: dom.isMessage });
    const all = strict.text ? strict : visibility.wordsOf(label, {});
    if (field.matches('[type=checkbox], [type=radio]')) return all;
    const before = visibility.wordsOf(label, {
      leavesOut: strict.text ? dom.isMessage : undefined,
      until: field,
    });
    return before.text ? before : all;
  }

  return {
    /** Before each read. */
    forget: () => indexes.clear(),
    shownLabelOf,
    captionOf,
    /** From a label that is out of sight, or only a picture. */
    spokenLabelOf(field: Element): string {
      const label = labelsOf(field).find((label) => !dom.isMessage(label));
      return label ? visibility.wordsOf(label, { isSpoken: true }).text : '';
    },
  };
}
