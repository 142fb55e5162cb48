import type { JobRef, Outcome } from '@world/jobs';
import type { Agent, CommandInput, Effect, Message } from '@world/sdk';
import { randomUUID } from 'node:crypto';

/** One run of one command: what a job carries, and what the ledger keeps. */
export interface Invocation {
  id: string;
  /** The canonical line, shortened if it is a long read. */
  line: string;
  agent: Agent;
  environment: string;
  action: string;
  input: CommandInput;
  /** What the agent wrote, shortened if it is long. */
  typed: string;
  effect: Effect;
  history?: readonly Message[];
  verifyWith?: string;
  /** It has a row in the ledger from the start, which whoever runs it must claim. */
  claimed: boolean;
  /** What the key's `allow` must still match when a claimed job starts. */
  scopeNames?: readonly string[];
  /** An operator has released it. */
  approved?: boolean;
  accountId: string;
  installationId: string;
  createdAt: number;
  /** When the agent stops waiting, so that the outcome has to be kept. */
  waitUntil: number;
}

export function newJobId(): string {
  return `j${randomUUID().slice(-12)}`;
}

export function refOf({ id, environment }: Invocation): JobRef {
  return { id, queue: environment };
}

export function outcomeOf(status: Outcome['status'], text: string, hints: readonly string[] = []): Outcome {
  return { status, output: [{ text }], hints: [...hints] };
}

/** For a command that stopped short, at a point that nobody knows. */
export function interrupted(
  { effect, verifyWith }: Pick<Invocation, 'effect' | 'verifyWith'>,
  cause: string,
): Outcome {
  if (effect === 'read') return outcomeOf('error', `Error: ${cause}`);
  const advice = 'It may have taken effect, and will not be run again by itself. Check before you repeat it';
  return outcomeOf(
    'unknown',
    `Outcome unknown: ${cause} ${advice}${verifyWith ? `: ${verifyWith}` : '.'}`,
    verifyWith ? [verifyWith] : [],
  );
}

export function notRun(cause: string): Outcome {
  return { ...outcomeOf('error', `Error: ${cause} Nothing ran.`), neverRan: true };
}
