import type { JobHandler, QueueLimits } from '../consumer';
import type { Ending, Job, JobSubscriber } from '../job';

interface Entry {
  job: Job;
  subscriber: JobSubscriber;
}

/** One queue in memory, with the same order and limits as one in Redis. */
export class InProcessQueue {
  private readonly waiting: Entry[] = [];
  private readonly running = new Map<string, AbortController>();
  private readonly busySerialKeys = new Set<string | undefined>();
  private readonly window = { endsAt: 0, started: 0 };
  private wakeUp?: NodeJS.Timeout;

  constructor(
    private readonly limits: QueueLimits,
    private readonly handler: JobHandler<unknown>,
  ) {}

  get depth(): number {
    return this.waiting.length;
  }

  add(job: Job, subscriber: JobSubscriber): void {
    const before = this.waiting.findLastIndex((entry) => entry.job.priority <= job.priority);
    this.waiting.splice(before + 1, 0, { job, subscriber });
    this.startWhatMay();
  }

  cancel(id: string): boolean {
    this.running.get(id)?.abort();
    const index = this.waiting.findIndex(({ job }) => job.id === id);
    if (index >= 0) this.waiting.splice(index, 1)[0]!.subscriber.onEnd({ loss: 'cancelled' });
    return index >= 0;
  }

  close(): void {
    clearTimeout(this.wakeUp);
    for (const { subscriber } of this.waiting.splice(0)) subscriber.onEnd({ loss: 'crashed' });
    for (const controller of this.running.values()) controller.abort();
  }

  private startWhatMay(): void {
    const { concurrency, totalConcurrency = Infinity } = this.limits;
    while (this.running.size < Math.min(concurrency, totalConcurrency)) {
      const index = this.waiting.findIndex(({ job }) => !this.busySerialKeys.has(job.serialKey));
      if (index < 0 || !this.takeFromRate()) return;
      void this.run(this.waiting.splice(index, 1)[0]!);
    }
  }

  private takeFromRate(): boolean {
    const { rate } = this.limits;
    if (!rate) return true;
    const now = Date.now();
    if (now >= this.window.endsAt) Object.assign(this.window, { endsAt: now + rate.periodMs, started: 0 });
    if (this.window.started++ < rate.count) return true;
    clearTimeout(this.wakeUp);
    this.wakeUp = setTimeout(() => this.startWhatMay(), this.window.endsAt - now);
    return false;
  }

  private async run({ job, subscriber }: Entry): Promise<void> {
    const controller = new AbortController();
    this.running.set(job.id, controller);
    if (job.serialKey) this.busySerialKeys.add(job.serialKey);

    const emit = job.live ? subscriber.onOutput?.bind(subscriber) : undefined;
    const ending = await this.handler(job, { signal: controller.signal, emit }).then(
      (outcome): Ending => ({ outcome }),
      (): Ending => ({ loss: 'crashed' }),
    );

    this.running.delete(job.id);
    this.busySerialKeys.delete(job.serialKey);
    subscriber.onEnd(ending);
    this.startWhatMay();
  }
}
