import type { Outcome } from '@world/jobs';
import type { JobRow, JobState } from '@world/store';
import type { Invocation } from '../execution/invocation';

export interface JobRecord {
  invocation: Invocation;
  state: JobState;
  /** Once it has ended. */
  outcome?: Outcome;
  createdAt: number;
}

export function recordOf(row: JobRow): JobRecord {
  return {
    invocation: JSON.parse(row.invocation) as Invocation,
    state: row.state,
    outcome: row.outcome ? (JSON.parse(row.outcome) as Outcome) : undefined,
    createdAt: row.created_at,
  };
}

/** Its status, or what it waits for. */
export function describeState({ state, outcome }: JobRecord): string {
  return outcome?.status ?? (state === 'held' ? 'pending (awaiting approval)' : `pending (${state})`);
}
