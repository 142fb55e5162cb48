import type { Control, Role } from './control';

/** The ways in which agents write the name of a control. */

const REF = /^\[?(?:@|ref=)?(e\d{1,15})(?:\]?[.,:]?$|:? (?:[a-z]+ )?["“]| [^]*\]$)/;
const FIELDS: Role[] = ['textbox', 'password', 'combobox', 'select', 'file', 'slider'];
const LISTS: Role[] = ['select', 'combobox', 'listbox'];
const KINDS: Record<string, Role[]> = {
  button: ['button', 'clickable'],
  link: ['link'],
  tab: ['tab'],
  checkbox: ['checkbox', 'switch'],
  radio: ['radio'],
  'radio button': ['radio'],
  option: ['option', 'radio'],
  menuitem: ['menuitem'],
  'menu item': ['menuitem'],
  field: FIELDS,
  input: FIELDS,
  textbox: FIELDS,
  box: [...FIELDS, 'checkbox'],
  dropdown: LISTS,
  select: LISTS,
};
const KIND = Object.keys(KINDS).join('|');
const DESCRIPTION = new RegExp(
  `^(?:on )?(?:the )?(?:(${KIND}) (?=["“']|e\\d))?(["“'])?(.+?)["”']?(?: (${KIND}))?\\.?$`,
  'i',
);

/** The reference in `e5`, `@e5`, `e5.`, `button e5`, `e5 "Sign in"` or a whole mark. */
export const refIn = (name: string) => (REF.exec(name.trim()) ?? REF.exec(describedBy(name).label))?.[1];

/** The label in `the "Sign in" button`, and the roles that it may have, the likeliest first. */
export function describedBy(name: string): { label: string; roles: (Role[] | undefined)[] } {
  const [, before, quote, label = name, after] = DESCRIPTION.exec(name.trim()) ?? [];
  const roles = KINDS[(before ?? after ?? '').toLowerCase()];
  // What looks like a button is often a link. Without quotes, the last word may be part of another label.
  return { label, roles: roles && quote ? [roles, undefined] : [roles] };
}

/** An unquoted mark is cut at its first space, and its other words arrive before the text. */
export function afterMark(start: string, text: string, { mark, name }: Control): string {
  const whole = `${start} ${text}`;
  const copy = [mark, name].find((copy) => whole.startsWith(`${copy} `));
  return copy ? whole.slice(copy.length + 1).replace(/^"([^"]*)"$/, '$1') : text;
}
