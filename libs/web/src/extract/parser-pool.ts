import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { Piscina } from 'piscina';
import { withDeadline } from '../deadline';
import { WebError } from '../web-error';
import type { Resource } from './extract.thread';
import type { Extraction, Unreadable } from './extraction';

/** Two at least, so that one slow page does not hold up the rest. */
const THREADS = Math.min(4, Math.max(2, availableParallelism() - 1));

/** Parses pages in threads, which are killed at a deadline or a memory cap. Idle ones keep no process alive. */
export class ParserPool {
  private readonly threads: Piscina<Resource, Extraction | Unreadable>;
  /** Pages wait here and not in the pool, so that a deadline counts parsing alone. */
  private readonly inTurn = pLimit(THREADS);

  constructor(private readonly limits = { timeoutMs: 30_000, heapMegabytes: 512 }) {
    this.threads = new Piscina({
      filename: require.resolve('./extract.thread.js'),
      minThreads: 0,
      maxThreads: THREADS,
      idleTimeout: 60_000,
      niceIncrement: 5,
      recordTiming: false,
      resourceLimits: { maxOldGenerationSizeMb: limits.heapMegabytes },
    });
  }

  async extract(resource: Resource, signal?: AbortSignal): Promise<Extraction> {
    const { timeoutMs } = this.limits;
    const late = () =>
      new WebError(`The page is too complex: parsing timed out after ${timeoutMs / 1000} s.`);
    const outcome = await this.inTurn(() =>
      withDeadline({ timeoutMs, late, signal }, (signal) =>
        this.threads.run(resource, { signal }).catch(explain),
      ),
    );
    if ('problem' in outcome) throw new WebError(outcome.problem);
    return outcome;
  }
}

function explain(error: NodeJS.ErrnoException): never {
  if (error.code !== 'ERR_WORKER_OUT_OF_MEMORY' && error.name !== 'RangeError') throw error;
  throw new WebError('The page is too large or complex: parsing ran out of memory.');
}

export const parserPool = new ParserPool();
