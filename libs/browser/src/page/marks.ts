import { LIMITS } from '../scripts/limits';
import type { ControlData } from '../scripts/page-data';
import { type Control, isField } from './control';
import type { Widget } from './tree';
import type { Wording } from './wording';

const LONGEST = { hint: 40, value: 2000, option: 40, problem: 200 };
/** The options of a select are listed until they take this many characters. */
const OPTIONS_LENGTH = 120;
/** Inputs whose text must have a certain form. */
const FORMATS = new Set(['date', 'time', 'datetime-local', 'month', 'week', 'number', 'color']);

export function controlOf(widget: Widget, ref: string, wording: Wording): Control {
  const { data } = widget;
  const label = labelOf(widget, wording);
  const name = [ref, data.role !== 'link' && data.role, label && JSON.stringify(label)]
    .filter(Boolean)
    .join(' ');
  const words = [
    name,
    FORMATS.has(data.inputType ?? '') && data.inputType,
    data.value && data.role !== 'password' && `= ${valueOf(data, data.value, wording)}`,
    !data.value && exampleOf(widget, wording),
    data.range && `(${wording.line(data.range, LONGEST.option)})`,
    ...data.states,
    data.problem && wording.quoted(data.problem, LONGEST.problem),
    optionsOf(data, wording),
  ];
  return {
    ref,
    role: data.role,
    label,
    mark: `[${words.filter(Boolean).join(' ')}]`,
    name: `[${name}]`,
    tag: data.tag,
    inputType: data.inputType,
    href: data.href && wording.hide(data.href),
    states: data.states,
    isPassword: data.role === 'password',
    isDisabled: data.states.includes('disabled'),
    isEditable: !!data.isEditable,
    isHidden: !!data.isHidden,
  };
}

function labelOf({ label, data, isGuessed }: Widget, wording: Wording): string {
  const line = wording.line(
    label,
    isGuessed || label.length > LIMITS.labelLength ? LONGEST.hint : LIMITS.labelLength,
  );
  return isField(data) ? line.replace(/ ?:$/, '') : line;
}

/** Spacing matters only in what was typed. */
function valueOf({ isEditable }: ControlData, value: string, wording: Wording): string {
  return isEditable ? wording.value(value, LONGEST.value) : wording.quoted(value, LONGEST.value);
}

/** A placeholder that shows the form of the answer, such as `DD/MM/YYYY`. */
function exampleOf({ data: { placeholder, role }, label }: Widget, wording: Wording): string | undefined {
  if (!placeholder || placeholder === label || role === 'password' || !/[\d/]/.test(placeholder)) {
    return undefined;
  }
  return `like ${wording.quoted(placeholder, LONGEST.option)}`;
}

function optionsOf({ options = [], optionCount = 0 }: ControlData, wording: Wording): string | undefined {
  const shown: string[] = [];
  let [length, seen] = [0, 0];
  for (const option of options) {
    if (length >= OPTIONS_LENGTH) break;
    seen++;
    const text = wording.line(option, LONGEST.option);
    if (text) shown.push(/[,"[\]]/.test(text) ? JSON.stringify(text) : text);
    length += text.length + 2;
  }
  if (optionCount > seen) shown.push(`+${optionCount - seen} more`);
  return shown.length > 0 ? `of: ${shown.join(', ')}` : undefined;
}
