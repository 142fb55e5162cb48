import { messageOf, type Redactor } from '@world/common';
import { usageOf } from '@world/interpreter';
import type { Outcome } from '@world/jobs';
import type { CommandInput, CommandSpec, FlagSpec } from '@world/sdk';
import type { Entry } from '../catalogue';

const TYPES: Record<NonNullable<FlagSpec['type']>, { expected: string; fits: (value: string) => boolean }> = {
  string: { expected: 'text', fits: () => true },
  integer: { expected: 'a whole number', fits: (value) => /^-?\d+$/.test(value) },
  number: { expected: 'a number', fits: (value) => value.trim() !== '' && Number.isFinite(Number(value)) },
  boolean: { expected: 'true or false', fits: (value) => value === 'true' || value === 'false' },
  json: { expected: 'JSON', fits: isJson },
};

/** The input as the command's code gets it: text that stands for a flag is that flag. */
export function inputOf({ text, flags, unparsed }: CommandInput, spec: CommandSpec): CommandInput {
  const flag = spec.text?.flag;
  return {
    text,
    flags: flag && text && !(flag in flags) ? { ...flags, [flag]: text } : { ...flags },
    unparsed,
  };
}

/** The outcome of a command whose input is wrong, if it is. */
export function checkInput(input: CommandInput, entry: Entry, redactor: Redactor): Outcome | undefined {
  const problem = findProblem(input, entry);
  if (!problem) return undefined;
  const { environment, spec } = entry;
  const lines = [
    redactor.hide(String(problem)),
    `Usage: ${usageOf(environment, spec)}`,
    spec.example && `Example: ${spec.example}`,
  ];
  const reason = lines.filter(Boolean).join('\n');
  return { status: 'error', output: [], hints: [], reason, notice: spec.notice, neverRan: true };
}

/** By the command's declaration, and then by its own check. */
function findProblem(input: CommandInput, { spec, command }: Entry): string | undefined {
  const { text, flags = {} } = spec;
  const isGivenAsFlag = text?.flag !== undefined && text.flag in input.flags;
  if (text && !text.optional && !input.text.trim() && !isGivenAsFlag) {
    return `It needs <${text.name.replace(' ', '> <')}>.`;
  }

  for (const [name, { type = 'string', choices, required }] of Object.entries(flags)) {
    const value = Object.hasOwn(input.flags, name) ? input.flags[name] : undefined;
    if (value === undefined) {
      if (required) return `It needs --${name}.`;
    } else if (choices ? !choices.includes(value) : !TYPES[type].fits(value)) {
      return `--${name} must be ${choices ? `one of: ${choices.join(', ')}` : TYPES[type].expected}.`;
    }
  }
  try {
    return command?.validate?.(input);
  } catch (error) {
    return messageOf(error);
  }
}

function isJson(value: string): boolean {
  try {
    JSON.parse(value);
    return true;
  } catch {
    return false;
  }
}
