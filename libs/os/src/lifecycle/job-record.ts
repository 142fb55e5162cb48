import type { Invocation, Outcome } from '@world/jobs';
import type { Passage } from '@world/sdk';
import type { Awaitable, JobChanges, JobRow, JobState } from '@world/store';
import { KEPT_CHARACTERS } from '../telemetry';
import { THIS_OWNER } from './owner';

/** A job as the ledger holds it. */
export interface JobRecord {
  invocation: Invocation;
  state: JobState;
  /** Once it has been suspended: what for, and until when at most. */
  awaits?: Awaitable;
  expiresAt?: number;
  /** Once it has ended. */
  outcome?: Outcome;
  /** The end of its output so far, while it runs. */
  progress?: Passage[];
  /** It never ran, and no longer stands for its request. */
  isCalledOff: boolean;
  createdAt: number;
}

/** What makes a second command a repeat of a first. Each is unique in the ledger. */
export interface DedupeKeys {
  /** This place in this attempt at a request. */
  request?: string;
  /** This agent's command with this very input, for a day. */
  content?: string;
}

export function recordOf(row: JobRow): JobRecord {
  const outcome = row.outcome ? (JSON.parse(row.outcome) as Outcome) : undefined;
  return {
    invocation: { ...(JSON.parse(row.invocation) as Invocation), claimed: true },
    state: row.state,
    awaits: row.awaits ?? undefined,
    expiresAt: row.expires_at ?? undefined,
    outcome,
    progress: row.progress ? (JSON.parse(row.progress) as Passage[]) : undefined,
    isCalledOff: outcome?.neverRan === true && row.request_slot === null,
    createdAt: row.created_at,
  };
}

export function rowOf(invocation: Invocation, state: JobState, keys: DedupeKeys = {}): JobRow {
  return {
    id: invocation.id,
    account_id: invocation.accountId,
    agent_id: invocation.agent.id,
    invocation: storedForm(invocation, state),
    state,
    outcome: null,
    progress: null,
    request_slot: keys.request ?? null,
    content_slot: keys.content ?? null,
    pipe_id: invocation.parent?.depth === 0 ? invocation.parent.id : null,
    notice: null,
    watcher: THIS_OWNER,
    watched_at: Date.now(),
    created_at: invocation.createdAt,
    ended_at: null,
  };
}

/** Only a job that starts later, from its row, needs the history again. */
export function storedForm(invocation: Invocation, state: JobState): string {
  const history = state === 'held' ? invocation.history : undefined;
  return JSON.stringify({ ...invocation, claimed: true, history });
}

/** How a job is kept once it has run. A long line says all that its input did, and its key's storage need not hold both. */
export function keptFormOf(invocation: Invocation, { unredacted }: Outcome): JobChanges {
  if (invocation.line.length < KEPT_CHARACTERS) {
    return unredacted ? { invocation: storedForm(invocation, 'ended') } : {};
  }
  return {
    invocation: storedForm({ ...invocation, input: { text: '', flags: {} }, stages: undefined }, 'ended'),
  };
}

export function endingOf(outcome: Outcome): JobChanges {
  const mayHaveActed = outcome.status === 'ok' || outcome.status === 'unknown';
  return {
    outcome: JSON.stringify({ ...outcome, waitedMs: undefined, recorded: undefined }),
    progress: null,
    ended_at: Date.now(),
    // Otherwise the same text may be sent again.
    ...(!mayHaveActed && { content_slot: null }),
  };
}
