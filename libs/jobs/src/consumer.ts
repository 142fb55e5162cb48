import type { Rate } from '@world/config';
import type { Job, OutputChunk } from './job';
import type { Outcome } from './outcome';

export interface JobControls {
  /** Aborts when the job is cancelled. */
  signal: AbortSignal;
  /** Absent when nobody wants live output. */
  emit?: (chunk: OutputChunk) => void;
  /** Lets the next job with its `serialKey` start, and gives up its slot if there is room beside the slots. */
  endTurn?: () => void;
  /** A line for the agent, to go with the outcome if the job runs. */
  notice?: string;
}

/** May be given the same job again after a worker died, or at an operator's wish. */
export type JobHandler<Payload> = (
  job: Pick<Job<Payload>, 'id' | 'payload'>,
  controls: JobControls,
) => Promise<Outcome>;

export interface QueueLimits {
  /** Jobs at once in this process. */
  concurrency: number;
  /**
   * Slots beyond `concurrency`, only for a job whose group has nothing running in this process. Default: 0.
   * With any, a freed regular slot also goes to the waiting group that holds fewest, whatever its priority.
   */
  spare?: number;
  /** Jobs at once in all processes. */
  totalConcurrency?: number;
  /** Jobs started per period in all processes. */
  rate?: Rate;
  /** Jobs of this process's other queues wait for its jobs, so a drain closes it after those. */
  drainsLast?: boolean;
  /** No other process will ever take it, so nothing of it is kept. */
  isTemporary?: boolean;
  /** Whether another process should have a job. If none takes it soon, it runs here after all. */
  leavesToOthers?: (serialKey?: string) => boolean;
}

/** The worker's side of the queues. */
export abstract class Consumer {
  abstract consume<Payload>(queue: string, limits: QueueLimits, handler: JobHandler<Payload>): void;

  /** Rejects with `QueueUnavailableError` unless jobs can be taken now. */
  abstract requireReady(): Promise<void>;

  /** Resolves when the jobs that no other process could take over have ended. Those that have ended their turn are stopped. */
  abstract drain(): Promise<void>;

  abstract close(): Promise<void>;
}
