import type { Settings } from '@world/config';
import { failing, type Finding, off, ok } from './examine';

const RIGHTS = '~bull:* &world:* +@all -@dangerous +info';

export async function checkRedis({ jobs: { redisUrl } }: Settings): Promise<Finding> {
  if (!redisUrl) return off('Jobs run inside the gateway. Set REDIS_URL to use workers.');
  const { Redis } = await import('ioredis');
  const redis = new Redis(redisUrl, {
    lazyConnect: true,
    enableReadyCheck: false,
    retryStrategy: () => null,
  });
  // A failed `connect` only says that the connection closed. The cause comes as an event.
  let cause: NodeJS.ErrnoException | undefined;
  redis.on('error', (error) => (cause ??= error));
  try {
    await redis.connect();
    // The queues need INFO, scripts and channels. Hosted services often forbid CONFIG and CLIENT LIST.
    const info = await redis.info();
    await redis.eval('return', 1, 'bull:probe');
    await redis.publish('world:probe', '');
    return judge(info);
  } catch (error) {
    const { message, code } = cause ?? (error as NodeJS.ErrnoException);
    if (message.startsWith('NOPERM')) return failing(`Its user lacks a right (${message}). Grant ${RIGHTS}.`);
    return failing(`Cannot use it (${message || code}). Check REDIS_URL, and that Redis is running.`);
  } finally {
    redis.disconnect();
  }
}

function judge(info: string): Finding {
  const field = (name: string) => new RegExp(`^${name}:(\\S+)`, 'm').exec(info)?.[1];
  const policy = field('maxmemory_policy');
  if (policy && policy !== 'noeviction') {
    return failing(
      `Its policy ${policy} drops jobs when memory is short. Set maxmemory-policy to noeviction.`,
    );
  }
  const limit = Number(field('maxmemory'));
  if (limit > 0 && Number(field('used_memory')) >= limit) return failing('It is full. Raise its maxmemory.');
  const room = limit > 0 ? ` of ${field('maxmemory_human')}` : ', with no maxmemory';
  return ok(
    `Version ${field('redis_version')}, ${policy ?? 'policy unknown'}, using ${field('used_memory_human')}${room}.`,
  );
}
