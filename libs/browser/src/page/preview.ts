import type { FieldData } from '../scripts/page-data';
import { isField, isToggle } from './control';
import type { Entry } from './entry';
import { isWidget, type Leaf, placesAround, type Widget } from './tree';
import type { Sanitizer } from './sanitizer';

const LONGEST = { address: 500, title: 200, surroundings: 300, label: 80, value: 1000, hiddenValue: 100 };
const MOST_FIELDS = 100;
const TOKEN_NAME = /csrf|xsrf|token|nonce|secret|signature|viewstate|eventvalidation/i;
const TOKEN_VALUE = /^[\w+/=-]{40,}$/;

interface Subject {
  title: string;
  url: string;
  leaves: Leaf[];
  entry?: Entry;
}

/** What a person needs to know to approve an action on a control. */
export function previewOf({ title, url, leaves, entry }: Subject, sanitizer: Sanitizer): string {
  const line = (name: string, text: string | undefined, length: number) =>
    text ? [`${name}: ${sanitizer.line(text, length)}`] : [];
  const page = [...line('Address', url, LONGEST.address), ...line('Title', title, LONGEST.title)];
  if (!entry) return [...page, 'Control: none has the focus'].join('\n');
  const { data, document } = entry.widget;
  const values = valuesAround(entry.widget, leaves, sanitizer);
  return [
    ...page,
    ...line('In a frame from', document.url === url ? '' : document.url, LONGEST.address),
    `Control: ${entry.control.mark}`,
    ...line('Leads to', data.href, LONGEST.address),
    ...line('Beside', entry.surroundings, LONGEST.surroundings),
    ...line('Form', data.target, LONGEST.address),
    ...(values.length > 0 ? ['Values:'] : []),
    ...values.slice(0, MOST_FIELDS).map((value) => `  ${value}`),
    ...(values.length > MOST_FIELDS ? [`  and ${values.length - MOST_FIELDS} more`] : []),
  ].join('\n');
}

function valuesAround(widget: Widget, leaves: Leaf[], sanitizer: Sanitizer): string[] {
  const { form } = widget.data;
  const fieldsIn = (some: Leaf[]) =>
    some
      .map(({ node }) => node)
      .filter(isWidget)
      .filter(({ data, document }) => document === widget.document && (isField(data) || isToggle(data)));
  if (form === undefined) {
    const around = placesAround(leaves.find(({ node }) => node === widget)!);
    const groups = around.map(({ start, end }) => fieldsIn(leaves.slice(start, end)));
    const nearest = groups.find((fields) => fields.some((field) => field !== widget)) ?? groups[0]!;
    return nearest.flatMap((field) => shownValue(field, sanitizer));
  }
  const shown = fieldsIn(leaves).filter(({ data }) => data.form === form);
  const ids = new Set(shown.map(({ data }) => data.id));
  const { fields } = widget.document.data;
  // A copy of a password may be too short for `hide`.
  const passwords = new Set(fields.filter(({ isPassword }) => isPassword).map(({ value }) => value));
  const unseen = fields.filter(
    (field) => field.form === form && field.name && !field.isUnsent && !ids.has(field.id),
  );
  return [
    ...shown.flatMap((field) => shownValue(field, sanitizer)),
    ...unseen.map(
      (field) =>
        `${sanitizer.line(field.name, LONGEST.label)} (not shown): ${unseenValue(field, passwords, sanitizer)}`,
    ),
  ];
}

function shownValue({ label, data }: Widget, sanitizer: Sanitizer): string[] {
  const name = sanitizer.line(label, LONGEST.label).replace(/ ?:$/, '') || data.role;
  const isChecked = data.states.includes('checked');
  if (data.role === 'radio' && !isChecked) return [];
  // Its label may be a mere "Yes".
  const group = data.role === 'radio' && data.hint ? ` (${sanitizer.line(data.hint, LONGEST.label)})` : '';
  if (isToggle(data)) return [`${name}${group}: ${isChecked ? 'checked' : 'not checked'}`];
  if (data.role === 'password') return [`${name}: ${data.states.includes('filled') ? '(hidden)' : '""'}`];
  return [`${name}: ${sanitizer.value(data.value ?? '', LONGEST.value)}`];
}

function unseenValue({ name, value }: FieldData, passwords: Set<string>, sanitizer: Sanitizer): string {
  if (value && passwords.has(value)) return '(hidden)';
  return TOKEN_NAME.test(name) || TOKEN_VALUE.test(value)
    ? '(a token)'
    : sanitizer.value(value, LONGEST.hiddenValue);
}
