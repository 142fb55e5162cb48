import type { JobHandler, QueueLimits } from '../consumer';
import type { Ending, Job, JobSubscriber } from '../job';
import { RunningJobs } from '../running-jobs';
import { type SlotKind, Slots } from '../slots';

interface Entry extends Job {
  subscriber: JobSubscriber;
}

/** One queue in memory, with the same order and limits as one in Redis. */
export class InProcessQueue {
  private readonly waiting: Entry[] = [];
  private readonly running = new RunningJobs();
  private readonly slots: Slots;
  private readonly window = { endsAt: 0, started: 0 };
  private wakeUp?: NodeJS.Timeout;

  constructor(
    private readonly limits: QueueLimits,
    private readonly handler: JobHandler<unknown>,
  ) {
    this.slots = new Slots(limits);
  }

  get depth(): number {
    return this.waiting.length;
  }

  add(job: Job, subscriber: JobSubscriber): void {
    const before = this.waiting.findLastIndex((entry) => entry.priority <= job.priority);
    this.waiting.splice(before + 1, 0, { ...job, subscriber });
    this.startWhatMay();
  }

  cancel(id: string): boolean {
    this.running.cancel(id);
    const index = this.waiting.findIndex((entry) => entry.id === id);
    if (index >= 0) this.waiting.splice(index, 1)[0]!.subscriber.onEnd({ loss: 'cancelled' });
    return index >= 0;
  }

  drain(): void {
    this.running.drain();
  }

  close(): void {
    clearTimeout(this.wakeUp);
    for (const { subscriber } of this.waiting.splice(0)) subscriber.onEnd({ loss: 'crashed' });
    this.running.cancelAll();
  }

  private startWhatMay(): void {
    for (;;) {
      const kind = this.slots.free('regular') > 0 ? 'regular' : 'spare';
      const [next] = this.slots.choose(kind, this.waiting);
      if (!next || !this.takeFromRate()) return;
      this.waiting.splice(this.waiting.indexOf(next), 1);
      void this.run(next, kind);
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

  private async run(job: Entry, kind: SlotKind): Promise<void> {
    const { id, payload, live, subscriber } = job;
    const { controller, markLong, remove } = this.running.add(id);
    const freeSlot = this.slots.take(kind, job);

    const emit = live ? subscriber.onOutput?.bind(subscriber) : undefined;
    const endTurn = () => {
      markLong();
      this.slots.endTurn(job);
      subscriber.onTurnEnded?.();
      this.startWhatMay();
    };
    const ending = await this.handler({ id, payload }, { signal: controller.signal, emit, endTurn }).then(
      (outcome): Ending => ({ outcome }),
      (): Ending => ({ loss: 'crashed' }),
    );

    remove();
    freeSlot();
    subscriber.onEnd(ending);
    this.startWhatMay();
  }
}
