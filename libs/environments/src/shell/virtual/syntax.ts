import {
  parse,
  type CommandNode,
  type SimpleCommandNode,
  type StatementNode,
  type WordNode,
} from 'just-bash';

export const statementOf = (script: string) => parse(script).statements[0]!;
export const commandOf = (script: string) =>
  statementOf(script).pipelines[0]!.commands[0] as SimpleCommandNode;

/** The text of a word that has nothing in it to expand. */
export function literalOf(word: WordNode | null): string | undefined {
  const [part, ...rest] = word?.parts ?? [];
  return part?.type === 'Literal' && rest.length === 0 ? part.value : undefined;
}

/** The statements and commands in a piece of a script, at any depth, each after those that it holds. */
export function nodesIn(tree: unknown): (StatementNode | CommandNode)[] {
  if (typeof tree !== 'object' || tree === null) return [];
  const inner = Object.values(tree).flatMap(nodesIn);
  if ('pipelines' in tree || 'redirections' in tree) inner.push(tree as StatementNode | CommandNode);
  return inner;
}
