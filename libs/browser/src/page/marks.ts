import { LIMITS } from '../scripts/limits';
import type { ControlData } from '../scripts/page-data';
import { type Control, isField } from './control';
import type { Widget } from './tree';
import type { Sanitizer } from './sanitizer';

const LONGEST = { hint: 40, value: 2000, option: 40, problem: 200 };
/** The options of a select are listed until they take this many characters. */
const OPTIONS_LENGTH = 120;
/** Inputs whose text must have a certain form. */
const FORMATS = new Set(['date', 'time', 'datetime-local', 'month', 'week', 'number', 'color']);

export function controlOf(widget: Widget, ref: string, sanitizer: Sanitizer): Control {
  const { data } = widget;
  const label = labelOf(widget, sanitizer);
  const name = [ref, data.role !== 'link' && data.role, label && JSON.stringify(label)]
    .filter(Boolean)
    .join(' ');
  const words = [
    name,
    FORMATS.has(data.inputType ?? '') && data.inputType,
    data.value && data.role !== 'password' && `= ${valueOf(data, data.value, sanitizer)}`,
    !data.value && exampleOf(widget, sanitizer),
    data.range && `(${sanitizer.line(data.range, LONGEST.option)})`,
    ...data.states,
    data.problem && sanitizer.quoted(data.problem, LONGEST.problem),
    optionsOf(data, sanitizer),
  ];
  return {
    ref,
    role: data.role,
    label,
    mark: `[${words.filter(Boolean).join(' ')}]`,
    name: `[${name}]`,
    tag: data.tag,
    inputType: data.inputType,
    href: data.href && sanitizer.hide(data.href),
    states: data.states,
    isPassword: data.role === 'password',
    isDisabled: data.states.includes('disabled'),
    isEditable: !!data.isEditable,
    isHidden: !!data.isHidden,
  };
}

function labelOf({ label, data, isGuessed }: Widget, sanitizer: Sanitizer): string {
  const line = sanitizer.line(
    label,
    isGuessed || label.length > LIMITS.labelLength ? LONGEST.hint : LIMITS.labelLength,
  );
  return isField(data) ? line.replace(/ ?:$/, '') : line;
}

/** Spacing matters only in what was typed. */
function valueOf({ isEditable }: ControlData, value: string, sanitizer: Sanitizer): string {
  return isEditable ? sanitizer.value(value, LONGEST.value) : sanitizer.quoted(value, LONGEST.value);
}

/** A placeholder that shows the form of the answer, such as `DD/MM/YYYY`. */
function exampleOf({ data: { placeholder, role }, label }: Widget, sanitizer: Sanitizer): string | undefined {
  if (!placeholder || placeholder === label || role === 'password' || !/[\d/]/.test(placeholder)) {
    return undefined;
  }
  return `like ${sanitizer.quoted(placeholder, LONGEST.option)}`;
}

function optionsOf({ options = [], optionCount = 0 }: ControlData, sanitizer: Sanitizer): string | undefined {
  const shown: string[] = [];
  let [length, seen] = [0, 0];
  for (const option of options) {
    if (length >= OPTIONS_LENGTH) break;
    seen++;
    const text = sanitizer.line(option, LONGEST.option);
    if (text) shown.push(/[,"[\]]/.test(text) ? JSON.stringify(text) : text);
    length += text.length + 2;
  }
  if (optionCount > seen) shown.push(`+${optionCount - seen} more`);
  return shown.length > 0 ? `of: ${shown.join(', ')}` : undefined;
}
