import { type RawBuilder, sql } from 'kysely';

/**
 * `held` waits for an operator, `queued` for a worker's claim. `lost` is an ending that was only presumed,
 * so the real outcome may still replace it. `suspended` has no owner, and is ended by whoever brings its result.
 */
export type JobState = 'held' | 'queued' | 'running' | 'suspended' | 'ended' | 'lost';

export type Awaitable = 'message' | 'answer';

export interface JobRow {
  id: string;
  account_id: string;
  agent_id: string;
  /** JSON. */
  invocation: string;
  state: JobState;
  /** JSON, once it has ended. */
  outcome: string | null;
  /** JSON: its output so far, while it runs with nobody waiting for it. */
  progress: string | null;
  /** Unique. A resent request finds its first attempt's job by it. */
  request_slot: string | null;
  /** Unique. An identical command finds the first one's job by it. */
  content_slot: string | null;
  /** Set once the agent no longer waits for it: whether it has been told of the end, or `awaited` by a resend. */
  notice: 'owed' | 'given' | 'awaited' | null;
  /** Its owner: the process that looks after it, and when it last said so. */
  watcher: string;
  watched_at: number;
  /** 1 once a timer waits for its end. */
  has_timers?: number | null;
  /** Set once it has been suspended: what for, and until when at most. */
  awaits?: Awaitable | null;
  expires_at?: number | null;
  /** The operator who asked to stop it while it ran. */
  cancelled_by?: string | null;
  /** The pipe of which it is a stage. */
  pipe_id?: string | null;
  created_at: number;
  ended_at: number | null;
}

export type JobChanges = Partial<
  Pick<
    JobRow,
    | 'state'
    | 'invocation'
    | 'outcome'
    | 'progress'
    | 'ended_at'
    | 'request_slot'
    | 'content_slot'
    | 'awaits'
    | 'expires_at'
  >
>;

export interface JobTables {
  jobs: JobRow;
  attempts: { request_key: string; id: string; fingerprint: string; expires_at: number };
}

/** For paging through jobs, oldest first. */
export function followsJob(id: string): RawBuilder<boolean> {
  return sql`(created_at, id) > (select created_at, id from jobs where id = ${id})`;
}
