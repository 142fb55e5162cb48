import type { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import type { Ending, JobRef, JobSubscriber, Loss } from '../job';
import type { Outcome } from '../outcome';
import { hasWorker } from './heartbeat';
import { type JobData, lossOf, type Reply } from './protocol';
import { promptly } from './redis';

export const SWEEP_MS = 1000;

/** How long each suspicion must last: long enough for a reply in flight, a worker's restart, or Redis's. */
const PATIENCE_MS = { removed: 2000, 'no-worker': 5000, unreachable: 10_000 };
const JOBS_PER_LOOK = 500;

/** Gives each job's state as one word. */
const LOOK_UP = `
local states = {}
for i, key in ipairs(KEYS) do
  if redis.call('EXISTS', key .. ':lock') == 1 then states[i] = 'running'
  elseif redis.call('HEXISTS', key, 'finishedOn') == 1 then states[i] = 'finished'
  elseif redis.call('EXISTS', key) == 1 then states[i] = 'waiting'
  else states[i] = 'missing' end
end
return states`;
type State = 'running' | 'finished' | 'waiting' | 'missing';

interface Subscription extends JobRef {
  subscribers: JobSubscriber[];
  /** Unset until Redis has taken the job. */
  queuedAt?: number;
  suspicion?: { loss: Loss; since: number };
}

/**
 * The jobs that this gateway waits for. Their replies are pushed to it. What no worker will ever push (a job that
 * was removed, a queue with no worker, a reply dropped during a reconnect) is found by a sweep over the overdue.
 */
export class Subscriptions {
  private readonly byJob = new Map<string, Subscription>();

  constructor(
    private readonly redis: Redis,
    private readonly queueOf: (name: string) => Queue<JobData, Outcome>,
  ) {}

  add({ id, queue }: JobRef, subscriber: JobSubscriber): void {
    if (!this.byJob.has(id)) this.byJob.set(id, { id, queue, subscribers: [] });
    this.byJob.get(id)!.subscribers.push(subscriber);
  }

  markQueued(id: string): void {
    const subscription = this.byJob.get(id);
    if (subscription) subscription.queuedAt = Date.now();
  }

  /** False if it has ended already. */
  forget(id: string): boolean {
    return this.byJob.delete(id);
  }

  deliver(reply: Reply): void {
    if ('ending' in reply) return this.end(reply.id, reply.ending);
    for (const subscriber of this.byJob.get(reply.id)?.subscribers ?? []) {
      if ('chunk' in reply) subscriber.onOutput?.(reply.chunk);
      else subscriber.onTurnEnded?.();
    }
  }

  end(id: string, ending: Ending): void {
    const subscription = this.byJob.get(id);
    this.byJob.delete(id);
    for (const subscriber of subscription?.subscribers ?? []) subscriber.onEnd(ending);
  }

  async sweep(olderThanMs = SWEEP_MS): Promise<void> {
    const latest = Date.now() - olderThanMs;
    const overdue = [...this.byJob.values()].filter(({ queuedAt = Infinity }) => queuedAt <= latest);
    try {
      for (let start = 0; start < overdue.length; start += JOBS_PER_LOOK) {
        await promptly(this.redis, this.lookUp(overdue.slice(start, start + JOBS_PER_LOOK)));
      }
    } catch {
      for (const subscription of overdue) this.suspect(subscription, 'unreachable');
    }
  }

  private async lookUp(subscriptions: Subscription[]): Promise<void> {
    const keys = subscriptions.map(({ id, queue }) => this.queueOf(queue).toKey(id));
    const [states, served] = await Promise.all([
      this.redis.eval(LOOK_UP, keys.length, keys) as Promise<State[]>,
      this.queuesWithWorker(subscriptions),
    ]);
    const finished: Subscription[] = [];
    for (const [index, subscription] of subscriptions.entries()) {
      const state = states[index];
      if (!this.byJob.has(subscription.id)) continue;
      if (state === 'finished') finished.push(subscription);
      else if (state === 'missing') this.suspect(subscription, 'removed');
      else if (state === 'running' || served.has(subscription.queue)) subscription.suspicion = undefined;
      else this.suspect(subscription, 'no-worker');
    }
    await Promise.all(finished.map((subscription) => this.collect(subscription)));
  }

  private async queuesWithWorker(jobs: JobRef[]): Promise<Set<string>> {
    const names = [...new Set(jobs.map(({ queue }) => queue))];
    const answers = await Promise.all(names.map((name) => hasWorker(this.redis, this.queueOf(name))));
    return new Set(names.filter((_, index) => answers[index]));
  }

  private async collect({ id, queue }: Subscription): Promise<void> {
    const job = await this.queueOf(queue).getJob(id);
    const outcome = job?.returnvalue ?? job?.data.failure;
    if (job) this.end(id, outcome ? { outcome } : { loss: lossOf(job.failedReason) });
  }

  private suspect(subscription: Subscription, loss: keyof typeof PATIENCE_MS): void {
    if (subscription.suspicion?.loss !== loss) subscription.suspicion = { loss, since: Date.now() };
    else if (Date.now() - subscription.suspicion.since >= PATIENCE_MS[loss]) {
      this.end(subscription.id, { loss });
    }
  }
}
