import type { Limits } from '../../limits';
import type { ControlData, FieldData } from '../../page-data';
import type { Dom } from '../dom';

import type { Hooks } from '../hooks';

export type Fields = ReturnType<typeof createFields>;
export type Field = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

/** Native fields: their values, labels and forms. */
export function createFields({ limits, dom, hooks }: { limits: Limits; dom: Dom; hooks: Hooks }) {
  const SELECTOR = 'input, textarea, select';
  const NOT_TYPED = /^(?:checkbox|radio|file|range|submit|reset|button|image|select-one|select-multiple)$/;

  const isField = (element: Element): element is Field =>
    /^(?:input|textarea|select)$/.test(element.localName);
  const isToggle = (field: Field) => field.type === 'checkbox' || field.type === 'radio';
  const isPassword = (field: Field) => !NOT_TYPED.test(field.type) && hooks.isPassword(field);

  function shownValueOf(field: Field): string {
    if (dom.is(field, 'select')) return [...field.selectedOptions].map(({ label }) => label).join(', ');
    const files = dom.is(field, 'input') && field.files;
    return files ? [...files].map(({ name }) => name).join(', ') : field.value;
  }

  function sentValueOf(field: Field): string {
    if (dom.is(field, 'select')) return [...field.selectedOptions].map(({ value }) => value).join(', ');
    const files = dom.is(field, 'input') && field.files;
    return files ? [...files].map(({ name, size }) => `${name} (${size} bytes)`).join(', ') : field.value;
  }

  function checksumOf(text: string): number {
    let sum = 0;
    for (let index = 0; index < text.length; index++) {
      sum = (Math.imul(sum, 16777619) ^ text.charCodeAt(index)) | 0;
    }
    return sum;
  }

  /** The browser's complaint, once it has been shown. That about a password may tell its length. */
  function problemOf(field: Field): string | undefined {
    if (field.validity.valid || !(field.matches(':user-invalid') || hooks.wasRefused(field))) {
      return undefined;
    }
    if (!isPassword(field) || field.validity.valueMissing) return dom.cut(field.validationMessage);
    return field.validity.tooShort ? 'Too short.' : '';
  }

  return {
    isField,
    isPassword,

    /** Pages hide these and draw something nicer. */
    mayBeHidden: (element: Element) =>
      element.matches('select, input:is([type=checkbox], [type=radio], [type=file])'),

    detailsOf(field: Field): Partial<ControlData> {
      const hasValue = !isToggle(field) && !isPassword(field);
      const details = {
        value: hasValue ? dom.cut(shownValueOf(field)) : undefined,
        problem: problemOf(field),
      };
      if (!dom.is(field, 'select')) return { ...details, isEditable: !NOT_TYPED.test(field.type) };
      const options = [...field.options].filter((option) => !option.hidden && !option.matches(':disabled'));
      const labels = options.slice(0, limits.options).map(({ label }) => dom.cut(label));
      return { ...details, options: labels, optionCount: options.length };
    },

    formOf(element: Element): Partial<ControlData> {
      const form = 'form' in element ? (element as Field).form : element.closest('form');
      if (!form) return {};
      const setting = (name: string) => dom.attribute(element, `form${name}`) || dom.attribute(form, name);
      const address = setting('action') ? dom.addressOf(setting('action'), form) : location.href;
      const method = /^(?:post|dialog)$/i.exec(setting('method'))?.[0].toUpperCase() ?? 'GET';
      return { form: dom.idOf(form), target: dom.cut(`${method} ${address}`) };
    },

    allIn: (root: Document | ShadowRoot) => [...root.querySelectorAll<Field>(SELECTOR)],

    /** An editor that draws dots is a password field too. */
    dataOfEditor(editor: Element): FieldData {
      return { id: dom.idOf(editor), name: '', value: dom.cut(editor.textContent), isPassword: true };
    },

    dataOf(field: Field): FieldData {
      const value = sentValueOf(field);
      const isOff = isToggle(field) && !(field as HTMLInputElement).checked;
      return {
        id: dom.idOf(field),
        form: field.form ? dom.idOf(field.form) : undefined,
        name: dom.attribute(field, 'name'),
        value: dom.cut(value),
        checksum: value.length > limits.textLength ? checksumOf(value) : undefined,
        isPassword: isPassword(field),
        isUnsent:
          isOff || field.matches(':disabled, [type=submit], [type=reset], [type=button], [type=image]'),
      };
    },
  };
}
