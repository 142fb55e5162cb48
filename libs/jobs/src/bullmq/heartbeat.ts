import { repeat } from '@world/common';
import type { QueueBase, Worker } from 'bullmq';
import type { Redis } from 'ioredis';

const BEAT_MS = 1000;
const LIFETIME_MS = 2500;

/** A full Redis refuses SET, except in a script that has already written. */
const BEAT = `
if redis.call('PEXPIRE', KEYS[1], ARGV[1]) == 0 then redis.call('SET', KEYS[1], '', 'PX', ARGV[1]) end`;

/**
 * Keeps a key of the queue alive for as long as the worker takes its jobs. Redis's list of clients would not do:
 * managed servers forbid it, and a frozen worker stays on it. Gives the function that stops the heartbeat.
 */
export function startHeartbeat(
  redis: Redis,
  worker: Pick<Worker, 'closing' | 'isPaused' | 'isRunning' | 'toKey'>,
  onError: (error: unknown) => void,
): () => void {
  const beat = async () => {
    const takesJobs = worker.isRunning() && !worker.isPaused() && !worker.closing;
    if (takesJobs) await redis.eval(BEAT, 1, worker.toKey('heartbeat'), LIFETIME_MS);
  };
  return repeat(BEAT_MS, beat, onError);
}

/** A worker of an older release has no heartbeat, but sets BullMQ's `stalled-check` for two seconds at a time. */
export async function hasWorker(redis: Redis, queue: QueueBase): Promise<boolean> {
  return (await redis.exists(queue.toKey('heartbeat'), queue.toKey('stalled-check'))) > 0;
}
