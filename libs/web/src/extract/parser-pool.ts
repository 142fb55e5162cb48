import { FairSemaphore, MB, withDeadline } from '@world/common';
import { availableParallelism } from 'node:os';
import { Piscina } from 'piscina';
import type { Limits } from '../limits';
import { WebError } from '../web-error';
import type { Resource } from './extract.thread';
import type { Extraction, Unreadable } from './extraction';

/** Two at least, so that one slow page does not hold up the rest. */
const THREADS = Math.min(4, Math.max(2, availableParallelism() - 1));
/** Only for an account that has no page in a thread. */
const SPARE_THREADS = 1;
const MAX_THREADS = THREADS + SPARE_THREADS;

const outOfMemory = () => new WebError('The page is too large or complex: parsing ran out of memory.');

/** Parses pages in threads, which are killed at a deadline or a memory cap. Idle ones keep no process alive. */
export class ParserPool {
  private readonly threads: Piscina<Resource, Extraction | Unreadable>;
  /** Pages wait here and not in the pool, so that a deadline counts parsing alone. */
  private readonly slots = new FairSemaphore(THREADS, SPARE_THREADS);

  constructor(
    private readonly limits = { timeoutMs: 30_000, megabytesPerThread: 512 },
    private readonly filename = require.resolve('./extract.thread.js'),
  ) {
    this.threads = new Piscina({
      minThreads: 0,
      maxThreads: MAX_THREADS,
      idleTimeout: 60_000,
      niceIncrement: 5,
      recordTiming: false,
      resourceLimits: { maxOldGenerationSizeMb: limits.megabytesPerThread },
    });
    // A thread can still run out of memory after its page was given up, and then there is nobody left to tell.
    this.threads.on('error', () => {});
  }

  async extract(
    resource: Resource,
    { account = '', signal }: Pick<Limits, 'account' | 'signal'> = {},
  ): Promise<Extraction> {
    const { timeoutMs } = this.limits;
    const late = () =>
      new WebError(`The page is too complex: parsing timed out after ${timeoutMs / 1000} s.`);
    const parse = () =>
      withDeadline({ timeoutMs, late, signal }, ({ signal }) => this.runWithinMemory(resource, signal));
    const outcome = await this.slots.run(account, parse, signal);
    if ('problem' in outcome) throw new WebError(outcome.problem, {}, outcome.code);
    return outcome;
  }

  /** A thread's cap covers only its heap. A PDF inflates outside that, so the process's growth is watched too. */
  private runWithinMemory(resource: Resource, signal: AbortSignal): Promise<Extraction | Unreadable> {
    let lowest = process.memoryUsage.rss();
    // From the lowest point, or garbage that is freed meanwhile would hide the growth.
    const hasOutgrown = (rss: number) =>
      rss - (lowest = Math.min(lowest, rss)) > MAX_THREADS * this.limits.megabytesPerThread * MB;
    return new Promise((resolve, reject) => {
      const watch = setInterval(() => hasOutgrown(process.memoryUsage.rss()) && reject(outOfMemory()), 100);
      // The task names the file, so it gets the error if that fails to load. With the pool's own file, it would wait.
      this.threads
        .run(resource, { signal, filename: this.filename })
        .finally(() => clearInterval(watch))
        .then(resolve, (error: NodeJS.ErrnoException) => {
          reject(
            error.code === 'ERR_WORKER_OUT_OF_MEMORY' || error.name === 'RangeError' ? outOfMemory() : error,
          );
        });
    });
  }
}

export const parserPool = new ParserPool();
