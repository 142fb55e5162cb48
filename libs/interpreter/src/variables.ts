import { formatCommand } from './format';
import type { ParsedCommand, Template } from './interpretation';

export function usesVariables(command: ParsedCommand): boolean {
  return command.templates !== undefined;
}

/** Puts in the values of the variables that are defined. The result has none left, so a value is never expanded. */
export function expandVariables(
  command: ParsedCommand,
  variables: ReadonlyMap<string, string>,
): ParsedCommand {
  const { templates, ...plain } = command;
  if (!templates) return command;
  if (command.inner) {
    const inner = expandVariables(command.inner, variables);
    return { ...plain, inner, text: formatCommand(inner, templates.innerGrammar ?? {}) };
  }
  const fill = (template: Template) =>
    template
      .map((part) => (typeof part === 'string' ? part : (variables.get(part.name) ?? part.typed)))
      .join('');
  return {
    ...plain,
    text: fill(templates.text),
    flags: Object.fromEntries(Object.entries(templates.flags).map(([name, value]) => [name, fill(value)])),
    ...(templates.unparsed && { unparsed: fill(templates.unparsed) }),
  };
}

/** Measures without expanding, since a short line that names one long value many times would fill the memory. */
export function expandedLength(command: ParsedCommand, variables: ReadonlyMap<string, string>): number {
  const { text = [], flags = {} } = (command.inner ?? command).templates ?? {};
  return [text, ...Object.values(flags)]
    .flat()
    .reduce(
      (sum, part) =>
        sum + (typeof part === 'string' ? part : (variables.get(part.name) ?? part.typed)).length,
      0,
    );
}
