import type { QueueBase } from 'bullmq';
import type { Redis } from 'ioredis';
import { CANCELLED } from './protocol';

/**
 * BullMQ's own removal does not tell what it removed. A waiting job has started before if it has stalled (`stc`) or
 * ended (`atm`). One that a worker holds may yet come back, so it gets a deferred failure (`defa`).
 * KEYS: the job, then its queue's wait, prioritized, delayed and active. ARGV: job id, reason for the failure.
 */
const REMOVE = `
local job, id = KEYS[1], ARGV[1]
if redis.call('EXISTS', job) == 0 then return 'removed' end
if redis.call('HEXISTS', job, 'finishedOn') == 1 then return end
local wasWaiting = redis.call('ZREM', KEYS[3], id) + redis.call('ZREM', KEYS[4], id) > 0
  or redis.call('LREM', KEYS[2], 1, id) > 0
if not wasWaiting and redis.call('EXISTS', job .. ':lock') == 1 then
  redis.call('HSET', job, 'defa', ARGV[2])
  return
end
local isNew = wasWaiting and redis.call('HEXISTS', job, 'stc') + redis.call('HEXISTS', job, 'atm') == 0
redis.call('LREM', KEYS[5], 1, id)
redis.call('DEL', job, job .. ':logs')
return isNew and 'cancelled' or 'removed'`;

/** Removes a job unless it is running or has ended. Gives `cancelled` if it is sure never to have started. */
export function removeJob(
  redis: Redis,
  queue: QueueBase,
  id: string,
): Promise<'cancelled' | 'removed' | null> {
  const keys = [id, 'wait', 'prioritized', 'delayed', 'active'].map((name) => queue.toKey(name));
  return redis.eval(REMOVE, keys.length, ...keys, id, CANCELLED) as Promise<'cancelled' | 'removed' | null>;
}
