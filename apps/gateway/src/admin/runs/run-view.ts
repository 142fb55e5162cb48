import type * as Api from '@world/admin-api';
import { type JobRecord, textOf } from '@world/os';
import { commandsOf, type Run, type RunStep } from '@world/runs';
import { timeOf } from '../times';
import { describeUsage } from '../usage/usage-view';

export function describeRun(run: Run): Api.Run {
  const { id, agent, origin, operator, task, status, reason, detail, output, usage } = run;
  return {
    id,
    key: agent.account,
    agent: agent.name,
    agent_id: agent.id,
    origin,
    operator,
    task,
    status,
    reason,
    detail,
    output,
    usage: describeUsage(usage),
    created_at: timeOf(run.createdAt),
    ended_at: timeOf(run.endedAt),
  };
}

/** `steps` has what the model said that it did, and `commands` has what really ran. */
export function describeRunInFull(run: Run, steps: readonly RunStep[], awaited?: JobRecord): Api.RunInFull {
  return {
    ...describeRun(run),
    instructions: run.instructions ?? null,
    model: run.model ?? null,
    waiting_for: awaited ? describeWait(awaited) : null,
    commands: commandsOf(run, steps),
    steps: steps.map(({ at, usage, ...step }) => ({
      ...step,
      at: timeOf(at),
      usage: usage && describeUsage(usage),
    })),
  };
}

function describeWait({ invocation, state, awaits, progress }: JobRecord): Api.RunInFull['waiting_for'] {
  const kind = state === 'held' ? 'approval' : awaits === 'answer' ? 'answer' : 'job';
  return { kind, job: invocation.id, command: invocation.line, output: progress && textOf(progress) };
}
