import type { CommandNode, StatementNode, TransformPlugin } from 'just-bash';
import { literalOf, nodesIn, statementOf } from './syntax';

const END_AT_SLEEP = statementOf('sleep() { exit 0; }');

/**
 * just-bash runs background jobs in the foreground. Here they end where they would first sleep, unless the script
 * waits for them, much as a real one ends with its command.
 */
export class BackgroundJobs implements TransformPlugin {
  readonly name = 'background-jobs';
  /** Whether a script has a job that nothing after it waits for or kills. */
  areLeft = false;

  transform: TransformPlugin['transform'] = ({ ast }) => {
    const nodes = nodesIn(ast);
    const names = nodes.map((node) => node.type === 'SimpleCommand' && literalOf(node.name));
    const lastEnd = Math.max(names.lastIndexOf('wait'), names.lastIndexOf('kill'));
    this.areLeft ||= nodes.findLastIndex(isJob) > lastEnd;
    if (!names.includes('wait')) nodes.filter(isJob).forEach(cutShort);
    return { ast };
  };
}

function isJob(node: StatementNode | CommandNode): node is StatementNode {
  return node.type === 'Statement' && node.background;
}

function cutShort(statement: StatementNode): void {
  const body = [END_AT_SLEEP, { ...statement, background: false }];
  const commands: CommandNode[] = [{ type: 'Subshell', body, redirections: [] }];
  statement.pipelines = [{ type: 'Pipeline', commands, negated: false }];
  statement.operators = [];
}
