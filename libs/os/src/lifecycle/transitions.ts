import type { JobState } from '@world/store';

export interface Transition {
  from: readonly JobState[];
  to: JobState;
  /** A resend of its request may then try afresh, where it would otherwise be given this outcome. */
  allowsRetry?: true;
}

/**
 * Every move that a job can make. It begins as `held` or `queued`, or as `running` if it is a read that was kept later.
 * A move is one statement that is conditional on `from`, so of two processes that race, one wins.
 */
export const TRANSITIONS = {
  approve: { from: ['held'], to: 'queued' },
  /** Its budgets have been charged, which its row must say before it starts. */
  charge: { from: ['queued'], to: 'queued' },
  /** It was approved, but its queue had no room. */
  holdAgain: { from: ['queued'], to: 'held' },
  /** Whoever wins this runs it. */
  claim: { from: ['queued'], to: 'running' },
  /** A read may be taken over from a worker that stopped. */
  claimRead: { from: ['queued', 'running'], to: 'running' },
  /** It waits for something that another process will bring, and has no owner meanwhile. */
  suspend: { from: ['running'], to: 'suspended' },
  /** It was cancelled while it was suspended. */
  abandon: { from: ['suspended'], to: 'ended' },
  /** An operator refused it, or it expired. */
  reject: { from: ['held'], to: 'ended' },
  /** It was cancelled before it started. */
  withdraw: { from: ['held', 'queued'], to: 'ended' },
  /** An outage or a rule of the key kept it from starting. */
  callOff: { from: ['queued'], to: 'ended', allowsRetry: true },
  /** It started, and nobody knows how it ended. */
  presume: { from: ['running'], to: 'lost' },
  /** Its real outcome, which also replaces a presumed one. It may come before or after a suspension. */
  finish: { from: ['running', 'suspended', 'lost'], to: 'ended' },
} as const satisfies Record<string, Transition>;

export type Move = keyof typeof TRANSITIONS;
