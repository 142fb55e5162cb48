import type { JobRecord } from '@world/os';
import { commandsOf, type Run, type RunStep } from '@world/runs';
import { timeOf } from './times';

export function describeRun(run: Run) {
  const { id, agent, origin, task, status, reason, detail, output, usage } = run;
  return {
    id,
    key: agent.account,
    agent: agent.name,
    agent_id: agent.id,
    origin,
    task,
    status,
    reason,
    detail,
    output,
    usage: { input_tokens: usage.inputTokens, output_tokens: usage.outputTokens, usd: usage.usd },
    created_at: timeOf(run.createdAt),
    ended_at: timeOf(run.endedAt),
  };
}

/** `steps` has the model's own account, and `commands` what really ran. */
export function describeRunInFull(run: Run, steps: readonly RunStep[], awaited?: JobRecord) {
  return {
    ...describeRun(run),
    instructions: run.instructions ?? null,
    model: run.model ?? null,
    waiting_for: awaited ? describeWait(awaited) : null,
    commands: commandsOf(run, steps),
    steps: steps.map((step) => ({ ...step, at: timeOf(step.at) })),
  };
}

function describeWait({ invocation, state, awaits }: JobRecord) {
  const kind = state === 'held' ? 'approval' : awaits === 'answer' ? 'answer' : 'job';
  return { kind, job: invocation.id, command: invocation.line };
}
