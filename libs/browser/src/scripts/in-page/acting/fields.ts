import type { Field, Option } from '../../types';

/** A widget may wrap the element that takes its text. */
export function fieldIn(element: HTMLElement): HTMLElement {
  const FIELD = 'input:not([type=hidden]), textarea, [contenteditable]:not([contenteditable=false])';
  if (element.matches(FIELD) || element.isContentEditable) return element;
  const inner = (element.shadowRoot ?? element).querySelectorAll<HTMLElement>(FIELD);
  return inner.length === 1 ? inner[0]! : element;
}

export function describeField(element: HTMLElement, text: string): Field {
  const plain = { isReadOnly: element.ariaReadOnly === 'true', maxLength: -1, takesText: true, range: '' };
  if (element instanceof HTMLTextAreaElement) {
    return { ...plain, type: 'textarea', isReadOnly: element.readOnly };
  }
  if (!(element instanceof HTMLInputElement)) {
    return { ...plain, type: element.isContentEditable ? 'editable' : 'none' };
  }
  const { type, min, max, step, maxLength, readOnly } = element;
  if (['button', 'submit', 'reset', 'image', 'checkbox', 'radio', 'file'].includes(type)) {
    return { ...plain, type: 'none' };
  }
  // An input drops or rounds a value that its type cannot hold.
  const trial = Object.assign(document.createElement('input'), { type, min, max, step });
  trial.value = text;
  const range = `from ${min || 0} to ${max || 100} in steps of ${step || 1}`;
  return {
    type,
    isReadOnly: readOnly,
    maxLength,
    range,
    takesText: trial.value.toLowerCase() === text.toLowerCase(),
  };
}

export function hasFocus(element: HTMLElement): boolean {
  const { activeElement } = element.getRootNode() as Document;
  return activeElement === element || (element.isContentEditable && !!activeElement?.contains(element));
}

/** Undefined once it has left the page. */
export function textIn(element: HTMLElement): string | undefined {
  if (!element.isConnected) return undefined;
  return element.isContentEditable ? element.innerText : (element as HTMLInputElement).value;
}

export function readList(element: HTMLElement): { options: Option[]; isMultiple: boolean } | undefined {
  if (!(element instanceof HTMLSelectElement)) return undefined;
  const options = [...element.options].map((option, index) => ({
    index,
    label: option.label,
    value: option.value,
    isDisabled: option.matches(':disabled'),
  }));
  return { options, isMultiple: element.multiple };
}

export function mask(element: HTMLElement): { restore: () => void } {
  const [{ style }, name] = [element, '-webkit-text-security'];
  const before = style.getPropertyValue(name);
  style.setProperty(name, 'disc', 'important');
  return { restore: () => style.setProperty(name, before) };
}
