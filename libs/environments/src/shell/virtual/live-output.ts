import {
  parse,
  type CommandNode,
  type PipelineNode,
  type SimpleCommandNode,
  type StatementNode,
  type TransformPlugin,
} from 'just-bash';
import { STDERR_DEVICE, STDOUT_DEVICE } from './scratch-fs';
import { ON_SCREEN } from './seq';

const statementOf = (script: string) => parse(script).statements[0]!;
const commandOf = (script: string) => statementOf(script).pipelines[0]!.commands[0] as SimpleCommandNode;

/** The device's name ends in the current folder, which is how that is known after an `exit`. */
const TO_STDOUT = commandOf(`: >>"${STDOUT_DEVICE}\${PWD-}"`).redirections;
const TO_STDERR = commandOf(`: 2>>${STDERR_DEVICE}`).redirections;
const MARK_ON_SCREEN = commandOf(`${ON_SCREEN}=1 :`).assignments;
const END_AT_SLEEP = statementOf('sleep() { exit 0; }');

/**
 * just-bash gives its output only at the end, and none if it is stopped. This sends each step's output to devices
 * that pass it on at once. It also runs background jobs in the foreground; here they end where they would first
 * sleep, unless the script waits for them, much as a real one ends with its command.
 */
export function liveOutput(script: string): TransformPlugin {
  let isOutermost = true;
  return {
    name: 'live-output',
    transform({ ast }) {
      // Scripts that the command starts come through here too, but their output is the command's to direct.
      if (!isOutermost) return { ast };
      isOutermost = false;
      if (!/\bwait\b/.test(script)) ast.statements.filter(({ background }) => background).forEach(cutShort);
      // Our redirections would undo those of `exec`.
      if (!/(?<![-\w])exec\s+[\d&]?>/.test(script)) redirectAll(ast.statements);
      return { ast };
    },
  };
}

function cutShort(statement: StatementNode): void {
  const body = [END_AT_SLEEP, { ...statement, background: false }];
  const commands: CommandNode[] = [{ type: 'Subshell', body, redirections: [] }];
  statement.pipelines = [{ type: 'Pipeline', commands, negated: false }];
  statement.operators = [];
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
    if (isLast && isBareSeq(command)) command.assignments.push(...MARK_ON_SCREEN);
    // Ours go first, so that the command's own win.
    if (isLast) command.redirections.unshift(...TO_STDOUT, ...TO_STDERR);
    else if (!pipeStderr?.[index] && command.redirections.length === 0) {
      command.redirections.push(...TO_STDERR);
    }
  }
}

function isBareSeq(command: CommandNode): command is SimpleCommandNode {
  if (command.type !== 'SimpleCommand' || command.redirections.length > 0) return false;
  const [part, ...rest] = command.name?.parts ?? [];
  return part?.type === 'Literal' && part.value === 'seq' && rest.length === 0;
}

/** The statements inside a compound command whose output goes straight to the screen. */
function stepsOf(command: CommandNode): StatementNode[] | undefined {
  if (command.redirections.some(({ operator }) => !operator.startsWith('<'))) return undefined;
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
