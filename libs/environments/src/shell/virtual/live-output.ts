import type { CommandNode, PipelineNode, SimpleCommandNode, StatementNode, TransformPlugin } from 'just-bash';
import { STDERR_DEVICE, STDOUT_DEVICE } from './scratch-fs';
import { commandOf, literalOf } from './syntax';

/** Set for a command of ours whose output goes straight to the screen, so that it need not be held back. */
export const ON_SCREEN = 'WORLD_ON_SCREEN';
const STREAMING_COMMANDS = new Set<string | undefined>(['seq', 'python', 'python3']);

/** The device's name ends in the current folder, which is how that is known after an `exit`. */
const TO_STDOUT = commandOf(`: >>"${STDOUT_DEVICE}\${PWD-}"`).redirections;
const TO_STDERR = commandOf(`: 2>>${STDERR_DEVICE}`).redirections;
const MARK_ON_SCREEN = commandOf(`${ON_SCREEN}=1 :`).assignments;

/**
 * just-bash gives its output only at the end, and none if it is stopped. This sends each step's output to devices
 * that pass it on at once.
 */
export function liveOutput(script: string): TransformPlugin {
  let isOutermost = true;
  return {
    name: 'live-output',
    transform({ ast }) {
      // Scripts that the command starts come through here too, but their output is the command's to direct.
      if (!isOutermost) return { ast };
      isOutermost = false;
      // Our redirections would undo those of `exec`.
      if (!/(?<![-\w])exec\s+[\d&]?>/.test(script)) redirectAll(ast.statements);
      return { ast };
    },
  };
}

function redirectAll(statements: StatementNode[]): void {
  statements.flatMap(({ pipelines }) => pipelines).forEach(redirect);
}

function redirect({ commands, pipeStderr }: PipelineNode): void {
  const steps = commands.length === 1 && stepsOf(commands[0]!);
  if (steps) return redirectAll(steps);
  for (const [index, command] of commands.entries()) {
    if (command.type === 'FunctionDef' || (command.type === 'SimpleCommand' && !command.name)) continue;
    const isLast = index === commands.length - 1;
    if (isLast && canStream(command)) command.assignments.push(...MARK_ON_SCREEN);
    // Ours go first, so that the command's own win.
    if (isLast) command.redirections.unshift(...TO_STDOUT, ...TO_STDERR);
    else if (!pipeStderr?.[index] && command.redirections.length === 0) {
      command.redirections.push(...TO_STDERR);
    }
  }
}

function canStream(command: CommandNode): command is SimpleCommandNode {
  return (
    command.type === 'SimpleCommand' &&
    !redirectsOutput(command) &&
    STREAMING_COMMANDS.has(literalOf(command.name))
  );
}

function redirectsOutput({ redirections }: CommandNode): boolean {
  return redirections.some(({ operator }) => !operator.startsWith('<'));
}

/** The statements inside a compound command whose output goes straight to the screen. */
function stepsOf(command: CommandNode): StatementNode[] | undefined {
  if (redirectsOutput(command)) return undefined;
  switch (command.type) {
    case 'For':
    case 'CStyleFor':
    case 'Group':
      return command.body;
    case 'While':
    case 'Until':
      return [...command.condition, ...command.body];
    case 'If':
      return [
        ...command.clauses.flatMap(({ condition, body }) => [...condition, ...body]),
        ...(command.elseBody ?? []),
      ];
    case 'Case':
      return command.items.flatMap(({ body }) => body);
    default:
      return undefined;
  }
}
