import type { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import type { Ending, JobRef, JobWatcher, Loss } from '../job';
import type { Outcome } from '../outcome';
import type { JobData, Reply } from './protocol';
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

interface Watch extends JobRef {
  watcher: JobWatcher;
  /** Unset until Redis has taken the job. */
  queuedAt?: number;
  suspicion?: { loss: Loss; since: number };
}

/**
 * The jobs that this gateway waits for. Their replies are pushed to it. What no worker will ever push (a job that
 * was removed, a queue with no worker, a reply dropped during a reconnect) is found by a sweep over the overdue.
 */
export class Watchlist {
  private readonly watches = new Map<string, Watch>();

  constructor(
    private readonly redis: Redis,
    private readonly queueOf: (name: string) => Queue<JobData, Outcome>,
  ) {}

  add({ id, queue }: JobRef, watcher: JobWatcher): void {
    this.watches.set(id, { id, queue, watcher });
  }

  markQueued(id: string): void {
    const watch = this.watches.get(id);
    if (watch) watch.queuedAt = Date.now();
  }

  /** False if it has ended already. */
  forget(id: string): boolean {
    return this.watches.delete(id);
  }

  deliver(reply: Reply): void {
    if ('chunk' in reply) this.watches.get(reply.id)?.watcher.onOutput?.(reply.chunk);
    else this.end(reply.id, reply.ending);
  }

  end(id: string, ending: Ending): void {
    const watch = this.watches.get(id);
    this.watches.delete(id);
    watch?.watcher.onEnd(ending);
  }

  async sweep(olderThanMs = SWEEP_MS): Promise<void> {
    const latest = Date.now() - olderThanMs;
    const overdue = [...this.watches.values()].filter(({ queuedAt = Infinity }) => queuedAt <= latest);
    const workers = new Map<string, Promise<number>>();
    try {
      for (let start = 0; start < overdue.length; start += JOBS_PER_LOOK) {
        await promptly(this.redis, this.lookUp(overdue.slice(start, start + JOBS_PER_LOOK), workers));
      }
    } catch {
      for (const watch of overdue) this.suspect(watch, 'unreachable');
    }
  }

  private async lookUp(watches: Watch[], workers: Map<string, Promise<number>>): Promise<void> {
    const keys = watches.map(({ id, queue }) => this.queueOf(queue).toKey(id));
    const states = (await this.redis.eval(LOOK_UP, keys.length, keys)) as State[];
    const hasWorker = async (queue: string) => {
      if (!workers.has(queue)) workers.set(queue, this.queueOf(queue).getWorkersCount());
      return (await workers.get(queue)) !== 0;
    };
    const examine = async (watch: Watch, state?: State) => {
      if (state === 'finished') await this.collect(watch);
      else if (state === 'missing') this.suspect(watch, 'removed');
      else if (await hasWorker(watch.queue)) watch.suspicion = undefined;
      else this.suspect(watch, 'no-worker');
    };
    const examinations: Promise<void>[] = [];
    for (const [index, watch] of watches.entries()) {
      if (states[index] === 'running') watch.suspicion = undefined;
      else if (this.watches.has(watch.id)) examinations.push(examine(watch, states[index]));
    }
    await Promise.all(examinations);
  }

  private async collect({ id, queue }: Watch): Promise<void> {
    const job = await this.queueOf(queue).getJob(id);
    const outcome = job?.returnvalue ?? job?.data.failure;
    if (job) this.end(id, outcome ? { outcome } : { loss: 'crashed' });
  }

  private suspect(watch: Watch, loss: keyof typeof PATIENCE_MS): void {
    if (watch.suspicion?.loss !== loss) watch.suspicion = { loss, since: Date.now() };
    else if (Date.now() - watch.suspicion.since >= PATIENCE_MS[loss]) this.end(watch.id, { loss });
  }
}
