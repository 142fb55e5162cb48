import { parseRate, type Rate } from '../rate';
import { Address, Decimal, Integer, Pairs } from '../setting.decorators';

const parseCount = (raw: string) => (/^[1-9]\d{0,5}$/.test(raw) ? Number(raw) : undefined);

function parseLimit(raw: string): Rate | undefined {
  const rate = parseRate(raw);
  return rate?.count ? rate : undefined;
}

export class JobsSettings {
  @Address('REDIS_URL', ['redis', 'rediss']) redisUrl?: string;
  @Decimal('WORLD_WAIT_SECONDS', 0.1, 3600) waitSeconds = 120;
  @Integer('WORLD_DRAIN_SECONDS', 0, 3600) drainSeconds = 130;
  @Integer('WORLD_QUEUE_DEPTH', 1, 10_000_000) queueDepth = 20_000;
  @Integer('WORLD_MAX_IN_FLIGHT', 1, 1_000_000) maxInFlight = 5000;
  @Integer('WORLD_MAX_AGENTS', 1, 10_000_000) maxAgents = 10_000;
  @Integer('WORLD_WORKER_CONCURRENCY', 1, 100_000) workerConcurrency = 2000;
  /** How many due timers of one key and queue, such as steps of runs, one worker handles at once. */
  @Integer('WORLD_STEPS_PER_KEY', 1, 10_000) stepsPerKey = 200;
  @Integer('WORLD_WORKER_PORT', 1, 65_535) workerPort?: number;
  /** By queue, across all workers. */
  @Pairs('WORLD_CONCURRENCY', 'search=20,sydney=50', parseCount) concurrency = new Map<string, number>();
  /** By queue, across all workers. */
  @Pairs('WORLD_RATE_LIMITS', 'search=50/s,twitter=100/15m', parseLimit) rateLimits = new Map<string, Rate>();
  /** The queues that a gateway without Redis does not take. Set by the CLI, never by a variable. */
  skippedQueues?: readonly string[];
}
