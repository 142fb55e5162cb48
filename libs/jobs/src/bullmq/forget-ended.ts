import type { Redis } from 'ioredis';
import { promptly } from './redis';

/** A queue's events repeat its jobs' titles and outcomes. Nothing reads them, so all of them go. */
const FORGET = `
local events = KEYS[1]
local prefix = events:sub(1, -#'events' - 1)
for _, state in ipairs({ 'completed', 'failed' }) do
  for _, id in ipairs(redis.call('ZRANGE', prefix .. state, 0, -1)) do
    if (redis.call('HGET', prefix .. id, 'data') or ''):find(ARGV[1], 1, true) then
      redis.call('ZREM', prefix .. state, id)
      redis.call('DEL', prefix .. id, prefix .. id .. ':logs')
    end
  end
end
redis.call('XTRIM', events, 'MAXLEN', 0)`;

/** Redis itself is asked for the queues, since it also has those of single workers and of plugins that are gone. */
export async function forgetEnded(redis: Redis, id: string): Promise<void> {
  let cursor = '0';
  do {
    const scan = redis.scan(cursor, 'MATCH', 'bull:*:events', 'COUNT', 1000, 'TYPE', 'stream');
    const [next, streams] = await promptly(redis, scan);
    for (const events of streams) await promptly(redis, redis.eval(FORGET, 1, events, id));
    cursor = next;
  } while (cursor !== '0');
}
