import type { PauseState } from './keys';
import type { UsageSum } from './usage';

/** `GET /admin/overview`. Every open console asks for it every few seconds. */
export interface Overview extends PauseState {
  approvals: number;
  questions: number;
  /** Runs that have not ended. */
  runs: { queued: number; running: number; waiting: number; paused: number };
  /** In the last 24 hours: runs that stopped, and commands by status. */
  failures: { stopped_runs: number; error: number; unknown: number };
  /** Since midnight in UTC. */
  today: UsageSum;
  has_agents: boolean;
  /** `embedded` means that the gateway runs jobs itself, and so has no Bull Board. */
  mode: 'embedded' | 'redis';
  /** Why jobs cannot be queued, if they cannot. */
  queue_problem: string | null;
  queues: { name: string; waiting: number; has_worker: boolean }[];
}

/** A row of `POST /admin/doctor`. */
export interface DoctorCheck {
  subject: string;
  state: 'ok' | 'off' | 'warning' | 'failing';
  detail: string;
}
