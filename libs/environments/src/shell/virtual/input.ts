import {
  defineCommand,
  latin1FromBytes,
  type Command,
  type CommandContext,
  type SimpleCommandNode,
  type StatementNode,
  type TransformPlugin,
} from 'just-bash';
import { mendText } from './bytes';
import { commandOf, literalOf, nodesIn, statementOf } from './syntax';

/** Set for a command of ours that has `< /dev/null`. */
export const NO_INPUT = 'WORLD_NO_INPUT';
const MARK_NO_INPUT = commandOf(`${NO_INPUT}=1 :`).assignments;
const DECODE = '_decode';

/** Asking for it is what makes the input count as read. */
export function inputOf(context: CommandContext): Uint8Array {
  const bytes = context.env.has(NO_INPUT) ? '' : latin1FromBytes(context.stdin);
  return new Uint8Array(Buffer.from(bytes, 'latin1'));
}

export const decodeVariables = defineCommand(DECODE, (names, { env }) => {
  for (const name of names) if (env.has(name)) env.set(name, mendText(env.get(name)!));
  return Promise.resolve({ stdout: '', stderr: '', exitCode: 0 });
});

/**
 * Mends two flaws of just-bash. It gives a command whose input is empty that of the script or loop around it. And
 * `read` leaves its variables as bytes, which are then encoded a second time in a pipe or a file.
 */
export function exactInput(ours: Command[]): TransformPlugin {
  const names = new Set<string | undefined>(ours.map(({ name }) => name));
  return {
    name: 'exact-input',
    transform({ ast }) {
      for (const node of nodesIn(ast)) {
        if (node.type === 'While') node.body.unshift(...decodingFor(node.condition));
        if (node.type === 'SimpleCommand' && names.has(literalOf(node.name)) && readsNothing(node)) {
          node.assignments.push(...MARK_NO_INPUT);
        }
      }
      return { ast };
    },
  };
}

function readsNothing({ redirections }: SimpleCommandNode): boolean {
  const { target } = redirections.findLast(({ operator, fd }) => operator.startsWith('<') && !fd) ?? {};
  return target?.type === 'Word' && literalOf(target) === '/dev/null';
}

function decodingFor(condition: StatementNode[]): StatementNode[] {
  return nodesIn(condition).flatMap((node) => {
    if (node.type !== 'SimpleCommand' || literalOf(node.name) !== 'read') return [];
    const variables = node.args.map(literalOf).filter((word) => /^[a-z_]\w*$/i.test(word ?? ''));
    return statementOf(`${DECODE} ${variables.join(' ') || 'REPLY'}`);
  });
}
