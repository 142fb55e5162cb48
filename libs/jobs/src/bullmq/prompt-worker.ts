import { Worker, type WorkerOptions } from 'bullmq';

/** Enough that fetching never waits for starting. */
export const FETCHED_AHEAD = 100;

/**
 * A worker that starts jobs as it fetches them. Faced with a backlog, BullMQ fills all of its slots before it starts the
 * first job. With thousands of slots that takes seconds, in which the jobs wait and their locks run out. So it is told
 * of only a few more slots than are in use.
 */
export class PromptWorker<Data, Result> extends Worker<Data, Result> {
  private readonly slots: number;
  private inProcess = 0;

  constructor(
    queue: string,
    processor: ConstructorParameters<typeof Worker<Data, Result>>[1],
    options: WorkerOptions & { concurrency: number; autorun: false },
  ) {
    super(queue, processor, options);
    this.slots = options.concurrency;
    this.count(0);
  }

  override async processJob(...job: Parameters<Worker<Data, Result>['processJob']>) {
    this.count(1);
    return super.processJob(...job).finally(() => this.count(-1));
  }

  private count(change: number): void {
    this.inProcess += change;
    this.concurrency = Math.min(this.slots, this.inProcess + FETCHED_AHEAD);
  }
}
