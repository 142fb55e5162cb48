import type { Passage } from '@world/sdk';
import type { Outcome } from './outcome';

export interface JobRef {
  id: string;
  queue: string;
}

export interface Job<Payload = unknown> extends JobRef {
  /** How a dashboard lists it. */
  title: string;
  payload: Payload;
  /** Somebody wants its output as it is produced. */
  live: boolean;
  /** Lower runs sooner; 0 is the front. */
  priority: number;
  /** Whose job it is. It counts in a queue with `spare` slots, where jobs with none are one group. */
  group?: string;
  /** Jobs of one queue that share this run one at a time, in order. */
  serialKey?: string;
}

/** Live output. It may be dropped, and starts again at 0 when another worker takes the job over. */
export interface OutputChunk extends Passage {
  /** The characters of output before it. */
  offset: number;
}

/** Why a job will give no outcome. Only `cancelled` tells that it never started. */
export type Loss = 'cancelled' | 'no-worker' | 'removed' | 'crashed' | 'unreachable';

export function describeLoss(loss: Loss, queue: string): string {
  return {
    cancelled: 'It was cancelled.',
    'no-worker': `No worker is taking the ${queue} queue (the operator can start one with "world worker").`,
    removed: 'Its job was removed from the queue.',
    crashed: 'The process that held its job stopped, or lost the database.',
    unreachable: 'Redis stopped answering while it was under way.',
  }[loss];
}

export type Ending = { outcome: Outcome } | { loss: Loss };

export interface JobSubscriber {
  onOutput?(chunk: OutputChunk): void;
  onTurnEnded?(): void;
  /** Called once. */
  onEnd(ending: Ending): void;
}
