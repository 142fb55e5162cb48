import { collapseSpaces, fold } from '@world/common';
import { scripts } from '../../scripts';
import type { Option } from '../../scripts/types';
import { type Details, refusal, type Target } from './plan';

const MAX_LISTED = 40;

/** Only for a native list. Any other takes clicks, which a command that is a mere `write` must not make. */
export async function planSelect(target: Target, wanted: string): Promise<Details> {
  const { element, control } = target;
  const list = await element.evaluate(scripts.readList);
  if (!list) {
    throw refusal(
      target,
      'That control is not a plain list. Use `browser click` on the option, after one on the control if it is closed.',
    );
  }
  const { options, isMultiple } = list;
  const isSeveral = isMultiple && matching(options, wanted).length === 0;
  const names = isSeveral
    ? wanted
        .split(',')
        .map((name) => name.trim())
        .filter(Boolean)
    : [wanted];
  const chosen = [...new Set(names)].map((name) => requireOption(target, options, name));
  const labels = chosen.map(({ label }) => `"${label}"`).join(', ') || 'nothing';
  return {
    done: `Selected ${labels} in ${control.name}.`,
    detail: `Option: ${labels}`,
    async run(step) {
      step.send();
      // Forced, since a widget hides the list that it stands for.
      await element.selectOption(
        chosen.map(({ index }) => ({ index })),
        { force: true, signal: step.signal },
      );
    },
  };
}

function requireOption(target: Target, options: Option[], name: string): Option {
  const [option, ...others] = matching(options, name);
  if (!option) throw refusal(target, 'The list has no such option.', listOf(options));
  if (others.length > 0) {
    throw refusal(
      target,
      'Several options match. Give a whole label, or a value.',
      listOf([option, ...others], true),
    );
  }
  if (option.isDisabled) throw refusal(target, 'That option is disabled.', listOf(options));
  return option;
}

/** Those that the strictest test finds. */
function matching(options: Option[], name: string): Option[] {
  const loose = (text: string) => collapseSpaces(fold(text));
  const words = (text: string) => ` ${fold(text)} `.replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ');
  const [wanted, wantedWords] = [loose(name), words(name)];
  const tests: ((option: Option) => boolean)[] = [
    ({ label }) => label === name,
    ({ label }) => loose(label) === wanted,
    ({ value }) => value === name,
    ({ value }) => loose(value) === wanted,
    // Whole words, so that "male" does not find "Female".
    ({ label }) => wantedWords !== ' ' && words(label).includes(wantedWords),
  ];
  for (const test of tests) {
    const found = options.filter(test);
    // Lists often repeat their most used options at the top.
    if (found.length > 0) return found.every(({ value }) => value === found[0]!.value) ? [found[0]!] : found;
  }
  return [];
}

function listOf(options: Option[], withValues = false): string {
  const shown = options
    .slice(0, MAX_LISTED)
    .map(
      ({ label, value, isDisabled }) =>
        `"${label}"${withValues ? ` (value "${value}")` : ''}${isDisabled ? ' (disabled)' : ''}`,
    );
  const more = options.length > MAX_LISTED ? `, and ${options.length - MAX_LISTED} more` : '';
  return `Options: ${shown.join(', ') || 'none'}${more}`;
}
