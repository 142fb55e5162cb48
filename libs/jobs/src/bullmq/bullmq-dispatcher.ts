import { repeat } from '@world/common';
import { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import type { Dispatcher } from '../dispatcher';
import { QueueFullError, QueueUnavailableError } from '../errors';
import type { Job, JobRef, JobWatcher } from '../job';
import type { Outcome } from '../outcome';
import { DepthGauge } from './depth-gauge';
import { CANCEL_CHANNEL, type JobData, type Reply } from './protocol';
import {
  connect,
  IMPATIENT,
  type JobsLog,
  promptly,
  reportHealth,
  requireWritable,
  subscribe,
} from './redis';
import { SWEEP_MS, Watchlist } from './watchlist';

const EVENTS_KEPT = 1000;

/** Adds jobs to BullMQ, and hears of all of them on one channel of its own. */
export class BullmqDispatcher implements Dispatcher {
  private readonly replyTo = `world:replies:${randomUUID()}`;
  private readonly queues = new Map<string, Queue<JobData, Outcome>>();
  private readonly gauges = new Map<string, DepthGauge>();
  private readonly events = new EventEmitter();
  private readonly redis: Redis;
  private readonly subscriber: Redis;
  private readonly watchlist: Watchlist;
  private readonly stopSweeping: () => void;

  constructor(
    url: string,
    private readonly maxDepth: number,
    log: JobsLog,
  ) {
    this.redis = connect(url, IMPATIENT);
    reportHealth(this.redis, log);
    this.watchlist = new Watchlist(this.redis, (name) => this.queue(name));
    this.subscriber = subscribe(
      url,
      this.replyTo,
      (message) => this.watchlist.deliver(JSON.parse(message) as Reply),
      () => {
        this.events.emit('subscribed');
        if (this.redis.status === 'ready') void this.watchlist.sweep(0);
      },
    );
    this.stopSweeping = repeat(
      SWEEP_MS,
      () => this.watchlist.sweep(),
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

  async submit(job: Job, watcher: JobWatcher): Promise<void> {
    if (this.redis.status !== 'ready') throw new QueueUnavailableError();
    this.watchlist.add(job, watcher);
    const caller = { gaveUp: false };
    try {
      if (!(await promptly(this.redis, this.add(job, caller)))) throw QueueFullError.ofQueue(job.queue);
      this.watchlist.markQueued(job.id);
    } catch (error) {
      caller.gaveUp = true;
      // Its reply can overtake Redis's answer, and then it was queued after all.
      if (!this.watchlist.forget(job.id)) return;
      if (error instanceof QueueUnavailableError) this.cancel(job).catch(() => {});
      throw error;
    }
  }

  watch(job: JobRef, watcher: JobWatcher): void {
    this.watchlist.add(job, watcher);
    this.watchlist.markQueued(job.id);
  }

  async cancel({ id, queue }: JobRef): Promise<void> {
    const [removed] = await promptly(
      this.redis,
      Promise.all([this.removeIfWaiting(id, queue), this.redis.publish(CANCEL_CHANNEL, id)]),
    );
    if (removed) this.watchlist.end(id, { loss: 'removed' });
  }

  depth(queue: string): Promise<number> {
    return promptly(this.redis, this.queue(queue).count());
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
    this.subscriber.disconnect();
  }

  /** False if the queue is full. */
  private async add(
    { id, queue, title, payload, live, priority, serialKey }: Job,
    caller: { gaveUp: boolean },
  ): Promise<boolean> {
    const gauge = this.gauge(queue);
    if (!(await gauge.reserve())) return false;
    try {
      const data = { payload, live, serialKey, replyTo: this.replyTo };
      if (!caller.gaveUp) await this.queue(queue).add(title, data, { jobId: id, priority });
      return true;
    } finally {
      gauge.release();
    }
  }

  private async removeIfWaiting(id: string, queue: string): Promise<boolean> {
    const hasFinished = await this.redis.hexists(this.queue(queue).toKey(id), 'finishedOn');
    return !hasFinished && (await this.queue(queue).remove(id)) === 1;
  }

  private gauge(queue: string): DepthGauge {
    if (!this.gauges.has(queue)) {
      this.gauges.set(queue, new DepthGauge(this.maxDepth, () => this.queue(queue).count()));
    }
    return this.gauges.get(queue)!;
  }
}
