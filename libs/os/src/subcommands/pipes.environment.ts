import type { Outcome, OutputChunk } from '@world/jobs';
import { type Command, type Environment, outside } from '@world/sdk';
import { PIPE } from '../lifecycle';
import { slicePassages, textOf } from '../screen';
import { ENDING, type OsResult, type RunContext } from '../worker';

/** Runs a line with pipes or redirects. It is a job of its own, so that it goes on when its request has ended. */
export function createPipes(): Environment {
  const run: Command = {
    name: PIPE.action,
    summary: "Give each command's content to the next",
    effect: 'write',
    startsCommands: true,
    // Each stage has its own limit.
    timeoutSeconds: Number.MAX_SAFE_INTEGER,
    run: (_input, context: RunContext) => runStages(context),
  };
  return { name: PIPE.environment, queue: PIPE.environment, summary: 'pipes and redirects', commands: [run] };
}

async function runStages(context: RunContext): Promise<OsResult> {
  const { invocation, subcommands, history } = context;
  const stages = invocation.stages!;
  const notices: (string | undefined)[] = [];
  let shown = '';
  const onOutput = ({ offset, ...passage }: OutputChunk) => {
    if (offset !== shown.length) return;
    shown += passage.text;
    context.write(passage);
  };

  let input: Outcome['content'];
  const done: string[] = [];
  for (const [index, stage] of stages.entries()) {
    const name = `${stage.environment} ${stage.action}`;
    const isLast = index === stages.length - 1;
    const isWatched = isLast && (context.live || context.background);
    const options = { input, piped: !isLast, history, onOutput: isWatched ? onOutput : undefined };
    const outcome = await subcommands.runStage(stage, options);
    if (outcome.stderr) context.write({ ...outside(stage.environment, outcome.stderr), aside: true });
    notices.push(outcome.notice);
    input = outcome.content;
    if (outcome.status === 'ok' && !outcome.pending) {
      if (isLast) return resultOf(outcome, notices, shown);
      if (stage.effect !== 'read') done.push(name);
      continue;
    }

    // Without this notice, the agent would correct the line and send it again, which would repeat those writes.
    if (done.length > 0 && !outcome.pending) {
      notices.push(`Before that, ${done.join(' and ')} ran, and that stays done.`);
    }
    if (isLast) return resultOf(outcome, notices, shown);
    notices.push(whyRestDidNotRun(name, outcome));
    return resultOf({ ...outcome, status: outcome.pending ? 'error' : outcome.status }, notices, shown);
  }
  throw new Error('The pipe has no stages.');
}

function whyRestDidNotRun(name: string, { pending }: Outcome): string {
  return pending
    ? `${name} has not ended, so the rest of the line did not run. When it has, send the rest after: jobs show ${pending.id}`
    : `The rest of the line did not run, since ${name} did not succeed.`;
}

function resultOf(outcome: Outcome, notices: (string | undefined)[], shown: string): OsResult {
  const { status, reason, code, pending, output, abridged, exitCode, hints } = outcome;
  return {
    output: textOf(output).startsWith(shown) ? slicePassages(output, shown.length) : output,
    abridged,
    exitCode,
    hints,
    notice: notices.filter(Boolean).join('\n'),
    [ENDING]: { status, reason, code, pending },
  };
}
