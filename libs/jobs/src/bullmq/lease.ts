import type { Redis } from 'ioredis';
import { LOCK_MS } from './protocol';

/**
 * Joins the line, drops those at its head who have stopped asking, and takes the lease if it is free and ours is next.
 * KEYS: the lease, the line. ARGV: job id, place in line, holder, lease's lifetime.
 */
const TAKE = `
local function asking(id) return KEYS[2] .. ':' .. id end
redis.call('ZADD', KEYS[2], ARGV[2], ARGV[1])
redis.call('PEXPIRE', KEYS[2], ARGV[4])
redis.call('SET', asking(ARGV[1]), '', 'PX', 1500)
local head = redis.call('ZRANGE', KEYS[2], 0, 0)[1]
while redis.call('EXISTS', asking(head)) == 0 do
  redis.call('ZREM', KEYS[2], head)
  head = redis.call('ZRANGE', KEYS[2], 0, 0)[1]
end
if head ~= ARGV[1] or not redis.call('SET', KEYS[1], ARGV[3], 'NX', 'PX', ARGV[4]) then return 0 end
redis.call('ZREM', KEYS[2], head)
redis.call('DEL', asking(head))
return 1`;

/** Gives the lease a new lifetime, where 0 frees it. One that Redis has forgotten is taken again. */
const KEEP = `
local holder = redis.call('GET', KEYS[1])
if holder and holder ~= ARGV[1] then return end
if ARGV[2] == '0' then redis.call('DEL', KEYS[1]) else redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2]) end`;

/** How soon a job that found the lease held should ask again, to keep its place. */
export const ASK_AGAIN_MS = 100;

interface Applicant {
  id: string;
  /** Earlier goes first. */
  since: number;
  /** Differs between two workers that hold the same job. */
  token: string;
}

/** Lets one job at a time hold `key`, first come first served. Gives the function that frees it, or nothing. */
export async function takeLease(
  redis: Redis,
  key: string,
  { id, since, token }: Applicant,
): Promise<(() => void) | undefined> {
  if ((await redis.eval(TAKE, 2, key, `${key}:line`, id, since, token, LOCK_MS)) !== 1) return undefined;

  // A lease that cannot be renewed or freed runs out by itself.
  const keep = (ms: number) => void redis.eval(KEEP, 1, key, token, ms).catch(() => {});
  const renewal = setInterval(keep, LOCK_MS / 3, LOCK_MS);
  return () => {
    clearInterval(renewal);
    keep(0);
  };
}
