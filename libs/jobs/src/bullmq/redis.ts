import { Redis, type RedisOptions } from 'ioredis';
import type { Socket } from 'node:net';
import { QueueUnavailableError } from '../errors';

export interface JobsLog {
  log(message: string): void;
  warn(message: string): void;
}

type Options = Omit<RedisOptions, 'replyMapping'>;

const PATIENCE = { stepMs: 250, silentSteps: 6, steps: 60 };

/** Commands fail at once while Redis is away, and are never sent later. */
export const IMPATIENT: Options = {
  enableOfflineQueue: false,
  autoResendUnfulfilledCommands: false,
  maxRetriesPerRequest: 0,
};

/** Commands wait for Redis to come back. */
export const PATIENT: Options = { maxRetriesPerRequest: null };

/** Sends the commands of one round of the event loop in one write, since the system calls are much of a job's cost. */
class CorkedRedis extends Redis {
  override sendCommand(...command: Parameters<Redis['sendCommand']>): unknown {
    const socket = this.stream as Socket | undefined;
    if (socket && !socket.writableCorked) {
      socket.cork();
      setImmediate(() => socket.uncork());
    }
    return super.sendCommand(...command);
  }
}

export function connect(url: string, options: Options): Redis {
  const redis = new CorkedRedis(url, { retryStrategy: (tries) => Math.min(tries * 100, 500), ...options });
  // `reportHealth` tells of an outage once, instead of every connection at every try.
  return redis.on('error', () => {});
}

/** A connection that hears one channel, across reconnects. */
export function listen(
  url: string,
  channel: string,
  onMessage: (message: string) => void,
  onSubscribed?: () => void,
): Redis {
  const redis = connect(url, { ...IMPATIENT, autoResubscribe: false });
  redis.on('ready', () => void redis.subscribe(channel).then(onSubscribed, () => redis.disconnect(true)));
  return redis.on('message', (_channel: string, message: string) => onMessage(message));
}

/**
 * Gives Redis's answer, or a `QueueUnavailableError` once Redis has been silent for a moment. A burst is no outage: the
 * silence is counted in steps, so that a stall of our own is only one of them, and ends when Redis answers anybody.
 */
export function promptly<T>(redis: Redis, request: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const bytesHeard = () => (redis.stream as Socket | undefined)?.bytesRead;
    let [heard, silentSteps, steps] = [bytesHeard(), 0, 0];
    const fail = (cause?: unknown) => {
      clearInterval(timer);
      reject(new QueueUnavailableError(cause));
    };
    const timer = setInterval(() => {
      silentSteps = bytesHeard() === heard ? silentSteps + 1 : 0;
      heard = bytesHeard();
      if (silentSteps >= PATIENCE.silentSteps || ++steps >= PATIENCE.steps) fail();
    }, PATIENCE.stepMs);
    request.then((answer) => {
      clearInterval(timer);
      resolve(answer);
    }, fail);
  });
}

/** A full or read-only Redis still answers PING, but refuses this write, which never creates its key. */
export async function requireWritable(redis: Redis): Promise<void> {
  if (redis.status !== 'ready') throw new QueueUnavailableError();
  await promptly(redis, redis.set('bull:probe', '', 'XX'));
}

export function reportHealth(redis: Redis, log: JobsLog): void {
  let away = false;
  redis.on('error', (error: NodeJS.ErrnoException) => {
    if (!away) log.warn(`Redis at REDIS_URL is not answering (${error.code ?? error.message}); trying on.`);
    away = true;
  });
  redis.on('ready', () => {
    if (away) log.log('Redis answers again.');
    away = false;
    warnOfEviction(redis, log).catch(() => {});
  });
}

async function warnOfEviction(redis: Redis, log: JobsLog): Promise<void> {
  const policy = /maxmemory_policy:(\S+)/.exec(await redis.info('memory'))?.[1];
  if (policy && policy !== 'noeviction') {
    log.warn(`Redis's maxmemory-policy is ${policy}, so it may evict jobs. Set it to noeviction.`);
  }
}
