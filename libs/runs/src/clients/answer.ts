import type { Run } from '../run';

/** What a run needs from a person before it can go on. */
export type Need = 'approval' | 'answer' | 'resume';

const NEEDS: Record<Need, string> = {
  approval: "is waiting for an operator's approval",
  answer: "is waiting for an operator's answer",
  resume: 'is paused until an operator resumes it',
};

export function describeWait({ status }: Run, need?: Need): string {
  if (need) return NEEDS[need];
  if (status === 'queued') return 'is waiting for a worker';
  return status === 'waiting' ? 'is waiting for a command to end' : 'is still working';
}

/** A run's output, or else why it has none, in words for whoever set the task. */
export function answerOf(run: Run, need?: Need): string {
  const { id, status, reason, detail } = run;
  if (status === 'completed') return run.output ?? '';
  if (status === 'cancelled') return `Run ${id} was cancelled before it had an answer.`;
  if (status === 'stopped') return `Run ${id} stopped before it had an answer (${reason}). ${detail}`;
  const advice = `For its result, send its id as a message of its own, or call GET /v1/responses/${id}.`;
  return `Run ${id} ${describeWait(run, need)}. It goes on by itself, so do not send the task again. ${advice}`;
}
