export const RUN_STATUSES = [
  'queued',
  'running',
  'waiting',
  'paused',
  'completed',
  'stopped',
  'cancelled',
] as const;
export type RunStatus = (typeof RUN_STATUSES)[number];

export interface RunRow {
  id: string;
  account_id: string;
  agent_id: string;
  /** An agent has one unfinished run at most that no client started. */
  origin: 'client' | 'schedule' | 'message';
  /** JSON: what it was asked to do. */
  brief: string;
  status: RunStatus;
  /** Counts its changes, so that of two workers with the same step, only one goes on. */
  version: number;
  /** JSON: what the next step needs besides the steps so far. */
  state: string;
  /** JSON, once it has ended. */
  ending: string | null;
  input_tokens: number;
  output_tokens: number;
  usd: number | null;
  created_at: number;
  ended_at: number | null;
}

export interface RunTables {
  runs: RunRow;
  run_steps: { run_id: string; position: number; agent_id: string; step: string };
}
