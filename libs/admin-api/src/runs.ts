import type { Time } from './page';
import type { CommandReport } from './terminal';
import type { Usage } from './usage';

export type RunStatus = 'queued' | 'running' | 'waiting' | 'paused' | 'completed' | 'stopped' | 'cancelled';

/**
 * A row of `GET /admin/runs`, whose `status` may be a list with commas. `POST /admin/agents/{id}/runs` takes
 * `{task}` and starts one.
 */
export interface Run {
  id: string;
  key: string;
  agent: string;
  agent_id: string;
  /** `client`, `schedule` or `message`. */
  origin: string;
  /** Who gave the task, if an operator did. Its origin is then `client`. */
  operator?: string;
  task: string;
  status: RunStatus;
  reason?: string;
  detail?: string;
  output?: string;
  usage: Usage;
  created_at: Time;
  ended_at: Time | null;
}

export type RunStep = (
  | { step: 'action'; tool: string; input: string }
  | { step: 'think' | 'output' | 'observe' | 'unreadable' | 'prompt' | 'news'; content: string }
) & {
  at: Time;
  /** Of an observation: what ran. */
  commands?: CommandReport[];
  /** What the model call that wrote this step cost, or the commands of an observation. Absent if nothing is known. */
  usage?: Usage;
};

/** `GET /admin/runs/{id}` */
export interface RunInFull extends Run {
  instructions: string | null;
  model: string | null;
  /** `output` is what a running command has written so far. */
  waiting_for: { kind: 'approval' | 'answer' | 'job'; job: string; command: string; output?: string } | null;
  commands: CommandReport[];
  steps: RunStep[];
}
