import type { Redis } from 'ioredis';
import { LOCK_MS } from './protocol';

/**
 * Joins the line, drops those at its head who have stopped asking, and takes the lease if it is free and ours is next.
 * Gives 0, or the place in line from 1; such a try is no start, and is given back to the queue's rate limit.
 * KEYS: the lease, the line, BullMQ's rate counter. ARGV: job id, place in line, holder, lease's lifetime, and
 * 'waits' to only keep the place.
 */
const TAKE = `
local function asking(id) return KEYS[2] .. ':' .. id end
redis.call('ZADD', KEYS[2], ARGV[2], ARGV[1])
redis.call('PEXPIRE', KEYS[2], ARGV[4])
redis.call('SET', asking(ARGV[1]), '', 'PX', 2500)
local head = redis.call('ZRANGE', KEYS[2], 0, 0)[1]
while redis.call('EXISTS', asking(head)) == 0 do
  redis.call('ZREM', KEYS[2], head)
  head = redis.call('ZRANGE', KEYS[2], 0, 0)[1]
end
if head ~= ARGV[1] or ARGV[5] == 'waits' or not redis.call('SET', KEYS[1], ARGV[3], 'NX', 'PX', ARGV[4]) then
  if redis.call('EXISTS', KEYS[3]) == 1 then redis.call('DECR', KEYS[3]) end
  return redis.call('ZRANK', KEYS[2], ARGV[1]) + 1
end
redis.call('ZREM', KEYS[2], head)
redis.call('DEL', asking(head))
return 0`;

/** Gives the lease a new lifetime, where 0 frees it. One that Redis has forgotten is taken again. */
const KEEP = `
local holder = redis.call('GET', KEYS[1])
if holder and holder ~= ARGV[1] then return end
if ARGV[2] == '0' then redis.call('DEL', KEYS[1]) else redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2]) end`;

const ASK_AGAIN_MS = { perPlace: 50, most: 1000 };

export type Answer = { free: () => void } | { askAgainMs: number };

interface Applicant {
  id: string;
  /** Earlier goes first. */
  since: number;
  /** Differs between two workers that hold the same job. */
  token: string;
  /** It keeps its place in line, but does not take the lease this time. */
  waits: boolean;
}

/** Lets one job of a queue at a time hold `name`, first come first served. `queueKey` is the queue's key prefix. */
export async function takeLease(
  redis: Redis,
  queueKey: string,
  name: string,
  { id, since, token, waits }: Applicant,
): Promise<Answer> {
  const key = `${queueKey}:lease:${name}`;
  const place = (await redis.eval(
    TAKE,
    3,
    key,
    `${key}:line`,
    `${queueKey}:limiter`,
    id,
    since,
    token,
    LOCK_MS,
    waits ? 'waits' : '',
  )) as number;
  if (place > 0) return { askAgainMs: Math.min(place * ASK_AGAIN_MS.perPlace, ASK_AGAIN_MS.most) };

  // A lease that cannot be renewed or freed runs out by itself.
  const keep = (ms: number) => void redis.eval(KEEP, 1, key, token, ms).catch(() => {});
  const renewal = setInterval(keep, LOCK_MS / 3, LOCK_MS).unref();
  const free = () => {
    clearInterval(renewal);
    keep(0);
  };
  return { free };
}
