import type { Job, JobRef, JobSubscriber } from './job';

/** The gateway's side of the queues. */
export abstract class Dispatcher {
  /** Resolves once the job is queued. Otherwise it rejects, within two seconds if the queues are away, and the subscriber is never called. */
  abstract submit(job: Job, subscriber: JobSubscriber): Promise<void>;

  /** Subscribes to the end of a job that somebody else submitted. */
  abstract subscribe(job: JobRef, subscriber: JobSubscriber): void;

  /**
   * Removes it if it is waiting, and aborts its signal if it is running. True only if it was removed before any
   * handler was given it; its subscribers in this process then end with `cancelled`.
   */
  abstract cancel(job: JobRef): Promise<boolean>;

  /** Removes it from a queue that has no worker, and aborts nothing. */
  abstract discard(job: JobRef): Promise<void>;

  /** Removes what any queue keeps of the ended jobs whose payload holds this id, such as an agent's. */
  abstract forget(id: string): Promise<void>;

  /** How many jobs wait in a queue. */
  abstract depth(queue: string): Promise<number>;

  /** Whether a worker takes a queue's jobs. The answer may be a few seconds behind. */
  abstract hasWorker(queue: string): Promise<boolean>;

  /** Rejects with `QueueUnavailableError` unless a job could be queued now. */
  abstract requireReady(): Promise<void>;

  abstract close(): Promise<void>;
}
