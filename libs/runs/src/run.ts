import type { Assignment, LogEntry, LoopState, StopReason } from '@world/agents';
import { addUsage, type Usage } from '@world/jobs';
import type { CommandReport } from '@world/os';
import type { Agent } from '@world/sdk';
import type { RunRow, RunStatus } from '@world/store';
import { hash, randomUUID } from 'node:crypto';

// The JSON of these types is stored, so fields may only be added, and only optional ones.

/** What a run was asked to do. */
export interface Brief extends Assignment {
  agent: Agent;
  /** In place of the name in `AGENT_MODEL`. */
  model?: string;
  /** The operator who gave the task, if one did. */
  operator?: string;
  /** What a response repeats of the request that started the run. */
  request?: { background?: boolean; previous?: string; instructions?: string };
}

export interface RunState {
  loop?: LoopState;
  /** The held job that an operator has to approve before the run may begin. */
  admission?: string;
  /** The job that its action waits for, with what the action's commands had come to. */
  waiting?: { job: string; commands: CommandReport[]; tries: number };
}

export interface RunEnding {
  output?: string;
  reason?: Exclude<StopReason, 'aborted'> | 'spend-cap' | 'denied';
  /** The reason, as a sentence. */
  detail?: string;
}

/** Where a step's text came from: the `commands` of an observation, or the ids of the `messages` in news. */
export interface StepSources {
  commands?: CommandReport[];
  messages?: number[];
}

/** `usage` is that of an observation's commands, or of a model call, on the first step of its reply. */
export type RunStep = LogEntry & StepSources & { at: number; usage?: Usage };

export interface Run extends Brief, RunEnding {
  id: string;
  accountId: string;
  origin: RunRow['origin'];
  status: RunStatus;
  version: number;
  state: RunState;
  usage: Usage;
  createdAt: number;
  endedAt?: number;
}

/** Whoever starts a run twice with the same seed starts one run. */
export function runIdOf(seed: string = randomUUID()): string {
  return `run_${hash('sha256', seed).slice(0, 32)}`;
}

export function runOf(row: RunRow): Run {
  return {
    ...(JSON.parse(row.brief) as Brief),
    ...(JSON.parse(row.ending ?? '{}') as RunEnding),
    id: row.id,
    accountId: row.account_id,
    origin: row.origin,
    status: row.status,
    version: row.version,
    state: JSON.parse(row.state) as RunState,
    // Adding rounds the dollars.
    usage: addUsage({ inputTokens: row.input_tokens, outputTokens: row.output_tokens, usd: row.usd }),
    createdAt: row.created_at,
    endedAt: row.ended_at ?? undefined,
  };
}

/** The job that a run waits or last waited for: the approval of its task, or a command of its action. */
export function awaitedJobOf({ state }: Run): string | undefined {
  return state.admission ?? state.waiting?.job;
}

/** What a run really did, whatever the model says of it. A command that it still waits for is `pending`. */
export function commandsOf({ state }: Run, steps: readonly RunStep[]): CommandReport[] {
  const waiting = steps.at(-1)?.step === 'action' ? state.waiting?.commands : undefined;
  return [...steps.flatMap(({ commands = [] }) => commands), ...(waiting ?? [])];
}
