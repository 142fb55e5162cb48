import { repeat } from '@world/common';
import { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import pLimit from 'p-limit';
import type { Dispatcher } from '../dispatcher';
import { QueueFullError, QueueUnavailableError } from '../errors';
import type { Job, JobRef, JobSubscriber } from '../job';
import type { Outcome } from '../outcome';
import { DepthGauge } from './depth-gauge';
import { forgetEnded } from './forget-ended';
import { hasWorker } from './heartbeat';
import { JobMoves } from './job-moves';
import { CANCEL_CHANNEL, type JobData, type Reply } from './protocol';
import { connect, IMPATIENT, type JobsLog, listen, promptly, reportHealth, requireWritable } from './redis';
import { SWEEP_MS, Subscriptions } from './subscriptions';

const EVENTS_KEPT = 1000;
/** Adding a job takes several kilobytes until Redis answers, which thousands at once would leave as old garbage. */
const ADDS_AT_ONCE = 256;

/** Adds jobs to BullMQ, and hears of all of them on one channel of its own. */
export class BullmqDispatcher implements Dispatcher {
  private readonly replyTo = `world:replies:${randomUUID()}`;
  private readonly queues = new Map<string, Queue<JobData, Outcome>>();
  private readonly gauges = new Map<string, DepthGauge>();
  private readonly events = new EventEmitter();
  private readonly whenFree = pLimit(ADDS_AT_ONCE);
  private readonly redis: Redis;
  private readonly replies: Redis;
  private readonly subscriptions: Subscriptions;
  private readonly stopSweeping: () => void;

  constructor(
    url: string,
    private readonly maxDepth: number,
    log: JobsLog,
  ) {
    this.redis = connect(url, IMPATIENT);
    reportHealth(this.redis, log);
    this.subscriptions = new Subscriptions(this.redis, (name) => this.queue(name));
    this.replies = listen(
      url,
      this.replyTo,
      (message) => this.subscriptions.deliver(JSON.parse(message) as Reply),
      () => {
        this.events.emit('subscribed');
        if (this.redis.status === 'ready') void this.subscriptions.sweep(0);
      },
    );
    this.stopSweeping = repeat(
      SWEEP_MS,
      () => this.subscriptions.sweep(),
      (error) => log.warn(String(error)),
    );
  }

  /** Gives a new dispatcher a moment to connect. Redis may well be down, which is no reason not to start. */
  async settle(): Promise<this> {
    await promptly(
      this.redis,
      Promise.all([once(this.redis, 'ready'), once(this.events, 'subscribed')]),
    ).catch(() => {});
    return this;
  }

  async submit(job: Job, subscriber: JobSubscriber): Promise<void> {
    if (this.redis.status !== 'ready') throw new QueueUnavailableError();
    this.subscriptions.add(job, subscriber);
    const caller = { gaveUp: false };
    try {
      const adding = this.whenFree(() => this.add(job, caller));
      if (!(await promptly(this.redis, adding))) throw QueueFullError.ofQueue(job.queue);
      this.subscriptions.markQueued(job.id);
    } catch (error) {
      caller.gaveUp = true;
      // Its reply can overtake Redis's answer, and then it was queued after all.
      if (!this.subscriptions.forget(job.id)) return;
      if (error instanceof QueueUnavailableError) this.cancel(job).catch(() => {});
      throw error;
    }
  }

  subscribe(job: JobRef, subscriber: JobSubscriber): void {
    this.subscriptions.add(job, subscriber);
    this.subscriptions.markQueued(job.id);
  }

  async cancel({ id, queue }: JobRef): Promise<boolean> {
    const removal = new JobMoves(this.redis, this.queue(queue)).remove(id);
    const [loss] = await promptly(this.redis, Promise.all([removal, this.redis.publish(CANCEL_CHANNEL, id)]));
    if (loss) this.subscriptions.end(id, { loss });
    return loss === 'cancelled';
  }

  async discard({ id, queue }: JobRef): Promise<void> {
    await promptly(this.redis, new JobMoves(this.redis, this.queue(queue)).remove(id));
  }

  forget(id: string): Promise<void> {
    return forgetEnded(this.redis, id);
  }

  depth(queue: string): Promise<number> {
    return promptly(this.redis, this.queue(queue).count());
  }

  hasWorker(queue: string): Promise<boolean> {
    return promptly(this.redis, hasWorker(this.redis, this.queue(queue)));
  }

  requireReady(): Promise<void> {
    return requireWritable(this.redis);
  }

  /** BullMQ's own view of a queue, for a dashboard. */
  queue(name: string): Queue<JobData, Outcome> {
    let queue = this.queues.get(name);
    if (!queue) {
      // The version check would run once, and an outage during it would break the queue for good.
      const options = {
        skipVersionCheck: true,
        skipWaitingForReady: true,
        streams: { events: { maxLen: EVENTS_KEPT } },
      };
      this.redis.setMaxListeners(this.redis.getMaxListeners() + 1);
      queue = new Queue<JobData, Outcome>(name, { connection: this.redis, ...options }).on('error', () => {});
      this.queues.set(name, queue);
    }
    return queue;
  }

  async close(): Promise<void> {
    this.stopSweeping();
    await Promise.allSettled([...this.queues.values()].map((queue) => queue.close()));
    this.redis.disconnect();
    this.replies.disconnect();
  }

  /** False if the queue is full. */
  private async add(
    { id, queue, title, payload, live, priority, group, serialKey }: Job,
    caller: { gaveUp: boolean },
  ): Promise<boolean> {
    const gauge = this.gauge(queue);
    if (!(await gauge.reserve())) return false;
    try {
      const data = { payload, live, group, serialKey, replyTo: this.replyTo };
      if (!caller.gaveUp) await this.queue(queue).add(title, data, { jobId: id, priority });
      return true;
    } finally {
      gauge.release();
    }
  }

  private gauge(queue: string): DepthGauge {
    if (!this.gauges.has(queue)) {
      this.gauges.set(queue, new DepthGauge(this.maxDepth, () => this.queue(queue).count()));
    }
    return this.gauges.get(queue)!;
  }
}
