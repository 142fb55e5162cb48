import type { Rate } from '@world/config';
import type { QueueBase } from 'bullmq';
import type { Redis } from 'ioredis';
import { CANCELLED, LOCK_MS } from './protocol';

// The moves that BullMQ does not offer as one step. They follow its own scripts, and use its keys and fields.

const KEYS = ['', 'wait', 'prioritized', 'delayed', 'active', 'meta', 'limiter'];
const PRELUDE = `
local prefix, wait, prioritized, delayed, active, meta, limiter = unpack(KEYS)
local function takeOut(id)
  return redis.call('ZREM', prioritized, id) + redis.call('ZREM', delayed, id) > 0
    or redis.call('LREM', wait, -1, id) > 0
end`;

/**
 * A waiting job has started before if it has stalled (`stc`) or ended (`atm`). One that a worker holds may yet come
 * back to the queue, so it gets a deferred failure (`defa`).
 */
const REMOVE = `${PRELUDE}
local id, reason = unpack(ARGV)
local job = prefix .. id
if redis.call('EXISTS', job) == 0 then return 'removed' end
if redis.call('HEXISTS', job, 'finishedOn') == 1 then return end
local wasWaiting = takeOut(id)
if not wasWaiting and redis.call('EXISTS', job .. ':lock') == 1 then
  redis.call('HSET', job, 'defa', reason)
  return
end
local isNew = wasWaiting and redis.call('HEXISTS', job, 'stc') + redis.call('HEXISTS', job, 'atm') == 0
redis.call('LREM', active, 1, id)
redis.call('DEL', job, job .. ':logs')
return isNew and 'cancelled' or 'removed'`;

const MOVE_TO_FRONT = `${PRELUDE}
for index = #ARGV, 1, -1 do
  if takeOut(ARGV[index]) then redis.call('RPUSH', wait, ARGV[index]) end
end`;

const ACTIVATE = `${PRELUDE}
local id, token, lockMs, now, rate, periodMs = unpack(ARGV)
local paused, concurrency = unpack(redis.call('HMGET', meta, 'paused', 'concurrency'))
if paused or (concurrency and redis.call('LLEN', active) >= tonumber(concurrency)) then return 0 end
if rate and tonumber(redis.call('GET', limiter) or 0) >= tonumber(rate) then return 0 end
if not takeOut(id) then return 0 end
if rate and redis.call('INCR', limiter) == 1 then redis.call('PEXPIRE', limiter, periodMs) end
redis.call('LPUSH', active, id)
redis.call('SET', prefix .. id .. ':lock', token, 'PX', lockMs)
redis.call('HSET', prefix .. id, 'processedOn', now)
redis.call('HINCRBY', prefix .. id, 'ats', 1)
return 1`;

/** Moves particular jobs of a queue, where BullMQ only takes the next one. */
export class JobMoves {
  constructor(
    private readonly redis: Redis,
    private readonly queue: QueueBase,
  ) {}

  /** Removes a job unless it is running or has ended. Gives `cancelled` if it is sure never to have started. */
  remove(id: string): Promise<'cancelled' | 'removed' | null> {
    return this.run(REMOVE, id, CANCELLED);
  }

  /** Makes those of the jobs that still wait the next to be taken, in this order. */
  moveToFront(ids: string[]): Promise<void> {
    return this.run(MOVE_TO_FRONT, ...ids);
  }

  /** Locks a waiting job for a worker. False if it is gone, or the queue is paused or at one of its shared limits. */
  async activate(id: string, token: string, rate?: Rate): Promise<boolean> {
    const limit = rate ? [rate.count, rate.periodMs] : [];
    return (await this.run<number>(ACTIVATE, id, token, LOCK_MS, Date.now(), ...limit)) === 1;
  }

  private run<Answer>(script: string, ...args: (string | number)[]): Promise<Answer> {
    const keys = KEYS.map((name) => this.queue.toKey(name));
    return this.redis.eval(script, keys.length, ...keys, ...args) as Promise<Answer>;
  }
}
