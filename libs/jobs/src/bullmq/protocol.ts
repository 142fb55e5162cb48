import type { Ending, Loss, OutputChunk } from '../job';
import type { Outcome } from '../outcome';

/** A job as BullMQ keeps it. */
export interface JobData<Payload = unknown> {
  payload: Payload;
  /** The channel of the gateway that waits for it. */
  replyTo: string;
  live: boolean;
  group?: string;
  serialKey?: string;
  /** The outcome of a job that failed, since BullMQ keeps no return value for one. */
  failure?: Outcome;
}

/** What a worker publishes on a gateway's channel. */
export type Reply =
  { id: string; chunk: OutputChunk } | { id: string; turnEnded: true } | { id: string; ending: Ending };

/** Carries the ids of cancelled jobs to every worker. */
export const CANCEL_CHANNEL = 'world:cancel';

/** The reason with which a cancelled job fails if it returns to its queue. */
export const CANCELLED = 'cancelled';

/** How a job ended that failed with no outcome. */
export function lossOf(failedReason: string): Loss {
  return failedReason === CANCELLED ? 'removed' : 'crashed';
}

/** How long a job or a lease stays a dead worker's. */
export const LOCK_MS = 5000;
