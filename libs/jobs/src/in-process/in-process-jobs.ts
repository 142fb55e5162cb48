import type { Consumer, JobHandler, QueueLimits } from '../consumer';
import type { Dispatcher } from '../dispatcher';
import { QueueFullError } from '../errors';
import type { Ending, Job, JobRef, JobSubscriber } from '../job';
import { InProcessQueue } from './in-process-queue';

/** Both sides of the queues in one process, for when there is no Redis. */
export class InProcessJobs implements Dispatcher, Consumer {
  private readonly queues = new Map<string, InProcessQueue>();
  private readonly endings = new Map<string, Promise<Ending>>();

  constructor(private readonly maxDepth: number) {}

  consume<Payload>(queue: string, limits: QueueLimits, handler: JobHandler<Payload>): void {
    this.queues.set(queue, new InProcessQueue(limits, handler as JobHandler<unknown>));
  }

  submit(job: Job, subscriber: JobSubscriber): Promise<void> {
    const queue = this.queues.get(job.queue);
    if (queue && queue.depth >= this.maxDepth) return Promise.reject(QueueFullError.ofQueue(job.queue));

    const ending = new Promise<Ending>((onEnd) => {
      if (queue) queue.add(job, { ...subscriber, onEnd });
      else onEnd({ loss: 'no-worker' });
    });
    this.endings.set(job.id, ending);
    void ending.then(() => this.endings.delete(job.id));
    this.subscribe(job, subscriber);
    return Promise.resolve();
  }

  subscribe({ id }: JobRef, subscriber: JobSubscriber): void {
    // A job that this process does not know went down with an earlier one.
    const ending = this.endings.get(id) ?? Promise.resolve<Ending>({ loss: 'crashed' });
    void ending.then((end) => subscriber.onEnd(end));
  }

  cancel({ id, queue }: JobRef): Promise<boolean> {
    return Promise.resolve(this.queues.get(queue)?.cancel(id) ?? false);
  }

  /** A queue with no worker holds nothing here. */
  discard(): Promise<void> {
    return Promise.resolve();
  }

  /** An ended job is not kept here. */
  forget(): Promise<void> {
    return Promise.resolve();
  }

  depth(queue: string): Promise<number> {
    return Promise.resolve(this.queues.get(queue)?.depth ?? 0);
  }

  hasWorker(queue: string): Promise<boolean> {
    return Promise.resolve(this.queues.has(queue));
  }

  requireReady(): Promise<void> {
    return Promise.resolve();
  }

  async drain(): Promise<void> {
    for (const queue of this.queues.values()) queue.drain();
    while (this.endings.size > 0) await Promise.all(this.endings.values());
  }

  close(): Promise<void> {
    for (const queue of this.queues.values()) queue.close();
    return this.drain();
  }
}
