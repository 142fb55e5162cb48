import { expandVariables, type ParsedCommand } from '@world/interpreter';
import { Refusal } from '../policy';

const MOST_CHARACTERS = 100_000;

export function requireWithinLimit(length: number): void {
  if (length <= MOST_CHARACTERS) return;
  throw new Refusal(
    'invalid',
    'command_too_long',
    `The command has ${length} characters; the limit is 100,000.`,
  );
}

/** Measured first, since a short line that names one long value many times would fill the memory. */
export function expandWithinLimit(
  command: ParsedCommand,
  variables: ReadonlyMap<string, string>,
): ParsedCommand {
  const { text = [], flags = {} } = (command.inner ?? command).templates ?? {};
  const lengths = [text, ...Object.values(flags)]
    .flat()
    .map((part) => (typeof part === 'string' ? part : (variables.get(part.name) ?? part.typed)).length);
  requireWithinLimit(lengths.reduce((sum, length) => sum + length, 0));
  return expandVariables(command, variables);
}
