import { collapseSpaces } from '@world/common';
import type { ElementHandle } from 'playwright-core';
import { scripts } from '../../scripts';
import type { Field } from '../../scripts/types';
import { type Details, refusal, type Step, type Target } from './plan';

const FORMATS: Record<string, string> = {
  number: 'a number, such as 12.5',
  date: 'a date, such as 2027-03-31',
  time: 'a time, such as 14:30',
  'datetime-local': 'a date and time, such as 2027-03-31T14:30',
  month: 'a month, such as 2027-03',
  week: 'a week, such as 2027-W13',
  color: 'a colour, such as #1e90ff',
  range: 'a number',
};
/** A code may be spread over boxes of one character each, which pass the focus on. */
const CODE = /^[!-~]{2,12}$/;
/** Not Enter or Space: they would click a button, if the page moved the focus to one. */
const SAFE_KEY = /^[!-~]$/;
const NOT_KEPT = 'The field did not keep the text as it was given.';

export async function planFill(wrapper: Target, given: string): Promise<Details> {
  const target = {
    ...wrapper,
    element: (await wrapper.element.evaluateHandle(scripts.fieldIn)) as ElementHandle,
  };
  const { control, element } = target;
  const field = await element.evaluate(scripts.describeField, given.trim());
  const format = FORMATS[field.type];
  const text = format ? given.trim() : given;
  requireFit(target, field, text);
  const isSecret = control.isPassword || field.type === 'password';
  const isCode = field.maxLength === 1 && CODE.test(text);
  return {
    done: `${text ? 'Filled' : 'Cleared'} ${control.name}.`,
    detail: isSecret ? undefined : `Text: ${text}`,
    isSecret,
    password: isSecret ? text : undefined,
    async run(step) {
      if (!format || field.type === 'number') return type(target, text, isCode, step);
      step.send();
      await element.fill(text, { force: true, signal: step.signal });
    },
    async check() {
      const kept = await element.evaluate(scripts.textIn);
      if (kept === undefined || isCode || isSame(kept, text, field)) return undefined;
      return isSecret ? NOT_KEPT : `${NOT_KEPT} It ${kept ? `holds "${kept}".` : 'is empty.'}`;
    },
  };
}

function requireFit(target: Target, field: Field, text: string): void {
  if (field.type === 'none') {
    throw refusal(target, 'That control takes no text. Use `browser click` or `browser select`.');
  }
  if (field.isReadOnly) {
    throw refusal(target, 'That field is read-only. A click on it may open a way to choose.');
  }
  if (/[\r\n]/.test(text) && field.type !== 'textarea' && field.type !== 'editable') {
    throw refusal(
      target,
      'That field takes one line. To send its form, fill it and then use `browser press Enter`.',
    );
  }
  const format = FORMATS[field.type];
  if (format && !field.takesText) {
    throw refusal(
      target,
      `That field takes ${format}.`,
      field.type === 'range' ? `It goes ${field.range}.` : undefined,
    );
  }
}

/** Inserts the text at once, but for its end, which is typed for the sake of widgets that listen for keys. */
async function type(target: Target, text: string, isCode: boolean, step: Step): Promise<void> {
  const { element, page } = target;
  await element.focus();
  await element.selectText({ force: true, signal: step.signal });
  if (!(await element.evaluate(scripts.hasFocus))) {
    throw refusal(
      target,
      'Nothing was typed, since the field does not keep the focus. Something may be open over it.',
    );
  }
  step.send();
  if (text === '') return page.keyboard.press('Delete');
  if (isCode) return page.keyboard.type(text);
  const last = SAFE_KEY.exec(text.slice(-1))?.[0] ?? '';
  if (text !== last) {
    await page.keyboard.insertText(text.slice(0, text.length - last.length));
    if (!(await element.evaluate(scripts.hasFocus))) return;
  }
  step.signal.throwIfAborted();
  await (last ? page.keyboard.type(last) : page.keyboard.press('Shift'));
}

function isSame(kept: string, text: string, { type }: Field): boolean {
  const even = (value: string) => {
    if (type === 'editable') return collapseSpaces(value);
    return type === 'color' ? value.toLowerCase() : value.replace(/\r\n?/g, '\n');
  };
  return even(kept) === even(text);
}
