import type { Consumer } from '../consumer';
import type { BullmqDispatcher } from './bullmq-dispatcher';
import type { JobsLog } from './redis';

// BullMQ is loaded only where there is a Redis.

export async function openBullmqDispatcher(
  url: string,
  maxDepth: number,
  log: JobsLog,
): Promise<BullmqDispatcher> {
  const { BullmqDispatcher } = await import('./bullmq-dispatcher.js');
  return new BullmqDispatcher(url, maxDepth, log).settle();
}

export async function openBullmqConsumer(url: string, log: JobsLog): Promise<Consumer> {
  const { BullmqConsumer } = await import('./bullmq-consumer.js');
  return new BullmqConsumer(url, log).settle();
}
