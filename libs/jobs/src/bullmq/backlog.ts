import type { QueueBase } from 'bullmq';
import type { Redis } from 'ioredis';
import type { Candidate } from '../slots';
import type { JobData } from './protocol';

/** Jobs further back than this in one of BullMQ's lists are not seen until they move up. */
const MOST_JOBS = 20_000;
const JOBS_PER_READ = 200;
/** A longer list is read less often, so that a flood costs a small, steady share of the time. */
const FRESH_MS_PER_JOB = 0.05;
/** BullMQ scores a delayed job with its time multiplied by this. */
const SCORES_PER_MS = 0x1000;

interface WaitingJob extends Candidate {
  id: string;
  priority: number;
  timestamp: number;
}

/** A worker's view of the jobs that wait in a queue. Reading it leaves them where they are. */
export class Backlog {
  private byId = new Map<string, WaitingJob>();
  private readAt = -Infinity;
  private reading: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly redis: Redis,
    private readonly queue: QueueBase,
  ) {}

  /** As of the last reading. */
  get isEmpty(): boolean {
    return this.byId.size === 0;
  }

  /** By priority and then by age. Another worker may have taken some of them. */
  async jobs(): Promise<Iterable<WaitingJob>> {
    const askedAt = performance.now();
    const refresh = async () => {
      if (askedAt - this.readAt > this.byId.size * FRESH_MS_PER_JOB) await this.read();
    };
    await (this.reading = this.reading.then(refresh, refresh));
    return this.byId.values();
  }

  forget(id: string): void {
    this.byId.delete(id);
  }

  private async read(): Promise<void> {
    this.readAt = performance.now();
    const ids = await this.readIds();
    const unknown = ids.filter((id) => !this.byId.has(id));
    for (let start = 0; start < unknown.length; start += JOBS_PER_READ) {
      await Promise.all(unknown.slice(start, start + JOBS_PER_READ).map((id) => this.readJob(id)));
    }
    const jobs = ids.flatMap((id) => this.byId.get(id) ?? []);
    jobs.sort((a, b) => a.priority - b.priority || a.timestamp - b.timestamp);
    this.byId = new Map(jobs.map((job) => [job.id, job]));
  }

  private async readIds(): Promise<string[]> {
    const { redis, queue } = this;
    const [due, prioritized, wait] = await Promise.all([
      redis.zrangebyscore(queue.toKey('delayed'), 0, Date.now() * SCORES_PER_MS, 'LIMIT', 0, MOST_JOBS),
      redis.zrange(queue.toKey('prioritized'), 0, String(MOST_JOBS - 1)),
      redis.lrange(queue.toKey('wait'), -MOST_JOBS, -1),
    ]);
    return [...due, ...wait.reverse(), ...prioritized];
  }

  private async readJob(id: string): Promise<void> {
    const [data, priority, timestamp] = await this.redis.hmget(
      this.queue.toKey(id),
      'data',
      'priority',
      'timestamp',
    );
    if (!data) return;
    const { group, serialKey } = JSON.parse(data) as JobData;
    this.byId.set(id, { id, group, serialKey, priority: Number(priority), timestamp: Number(timestamp) });
  }
}
