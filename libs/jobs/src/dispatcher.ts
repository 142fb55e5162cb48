import type { Job, JobRef, JobWatcher } from './job';

/** The gateway's side of the queues. */
export abstract class Dispatcher {
  /** Resolves once the job is queued. Otherwise it rejects, within two seconds if the queues are away, and the watcher is never called. */
  abstract submit(job: Job, watcher: JobWatcher): Promise<void>;

  /** Watches for the end of a job that somebody else submitted. */
  abstract watch(job: JobRef, watcher: JobWatcher): void;

  /** Removes it if it is waiting, and aborts its signal if it is running. */
  abstract cancel(job: JobRef): Promise<void>;

  /** How many jobs wait in a queue. */
  abstract depth(queue: string): Promise<number>;

  /** Rejects with `QueueUnavailableError` unless a job could be queued now. */
  abstract requireReady(): Promise<void>;

  abstract close(): Promise<void>;
}
