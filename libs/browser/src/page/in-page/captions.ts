import type { Dom } from './dom';
import type { Visibility } from './visibility';

export type Captions = ReturnType<typeof createCaptions>;

/** The `<label>` elements of fields. */
export function createCaptions({ dom, visibility }: { dom: Dom; visibility: Visibility }) {
  const labelsOf = (field: Element) => [...((field as HTMLInputElement).labels ?? [])].slice(0, 5);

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
    shownLabelOf,
    captionOf,
    spokenLabelOf(field: Element): string {
      const label = labelsOf(field).find((label) => !visibility.isShown(label) && !dom.isMessage(label));
      return label ? visibility.wordsOf(label, { isSpoken: true }).text : '';
    },
  };
}
