/// <reference lib="dom" />

// These run in the page, so each can use nothing from outside itself.

export interface Field {
  /** The type of an input, `textarea`, `editable`, or `none` for what takes no text. */
  type: string;
  isReadOnly: boolean;
  maxLength: number;
  /** Whether a field of this type can hold the text. */
  takesText: boolean;
  range: string;
}

/** A widget may wrap the element that takes its text. */
export function fieldIn(element: HTMLElement): HTMLElement {
  const FIELD = 'input:not([type=hidden]), textarea, [contenteditable]:not([contenteditable=false])';
  if (element.matches(FIELD) || element.isContentEditable) return element;
  const inner = (element.shadowRoot ?? element).querySelectorAll<HTMLElement>(FIELD);
  return inner.length === 1 ? inner[0]! : element;
}

export function describeField(element: HTMLElement, text: string): Field {
  const plain = { isReadOnly: element.ariaReadOnly === 'true', maxLength: -1, takesText: true, range: '' };
  if (element instanceof HTMLTextAreaElement)
    return { ...plain, type: 'textarea', isReadOnly: element.readOnly };
  if (!(element instanceof HTMLInputElement))
    return { ...plain, type: element.isContentEditable ? 'editable' : 'none' };
  const { type, min, max, step, maxLength, readOnly } = element;
  if (['button', 'submit', 'reset', 'image', 'checkbox', 'radio', 'file'].includes(type))
    return { ...plain, type: 'none' };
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
export function valueOf(element: HTMLElement): string | undefined {
  if (!element.isConnected) return undefined;
  return element.isContentEditable ? element.innerText : (element as HTMLInputElement).value;
}
