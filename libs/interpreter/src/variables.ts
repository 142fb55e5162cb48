import type { CommandInput } from '@world/sdk';
import { formatLine } from './format';
import type { ParsedCommand, Pipe, Template, Templates } from './interpretation';

type Variables = ReadonlyMap<string, string>;

export function usesVariables(command: ParsedCommand): boolean {
  return command.templates !== undefined;
}

/** Puts in the values of the variables that are defined. The result has none left, so a value is never expanded. */
export function expandVariables(command: ParsedCommand, variables: Variables): ParsedCommand {
  const { templates, ...plain } = command;
  if (!templates) return command;
  if (command.inner) {
    const inner = expandVariables(command.inner, variables);
    return { ...plain, inner, text: formatLine(inner, templates.innerGrammar ?? (() => ({}))) };
  }
  const pipe = command.pipe && templates.pipe && fillPipe(command.pipe, templates.pipe, variables);
  return { ...fillInput(plain, templates, variables), ...(pipe && { pipe }) };
}

/** Measures without expanding, since a short line that names one long value many times would fill the memory. */
export function expandedLength(command: ParsedCommand, variables: Variables): number {
  const { templates = {} } = command.inner ?? command;
  const { from = [], into = [], to = [] } = templates.pipe ?? {};
  return [templates, ...into]
    .flatMap(({ text = [], flags = {} } = {}) => [text, ...Object.values(flags)])
    .concat([from, to])
    .flat()
    .reduce((sum, part) => sum + valueOf(part, variables).length, 0);
}

function fillPipe(pipe: Pipe, templates: NonNullable<Templates['pipe']>, variables: Variables): Pipe {
  const { from, into, to } = templates;
  return {
    ...pipe,
    ...(from && { from: fill(from, variables) }),
    into: pipe.into.map((call, index) => fillInput(call, into[index] ?? {}, variables)),
    ...(to && pipe.to && { to: { ...pipe.to, path: fill(to, variables) } }),
  };
}

function fillInput<T extends CommandInput>(input: T, templates: Templates, variables: Variables): T {
  const { text, flags, unparsed } = templates;
  if (!text || !flags) return input;
  return {
    ...input,
    text: fill(text, variables),
    flags: Object.fromEntries(Object.entries(flags).map(([name, value]) => [name, fill(value, variables)])),
    ...(unparsed && { unparsed: fill(unparsed, variables) }),
  };
}

function fill(template: Template, variables: Variables): string {
  return template.map((part) => valueOf(part, variables)).join('');
}

function valueOf(part: Template[number], variables: Variables): string {
  return typeof part === 'string' ? part : (variables.get(part.name) ?? part.typed);
}
