import { startRedis } from '@test/support/redis';
import { describeWith } from '@test/support/tools';
import { Queue } from 'bullmq';
import { Redis } from 'ioredis';
import { FETCHED_AHEAD, PromptWorker } from './prompt-worker';

const SLOTS = 4 * FETCHED_AHEAD;

describeWith('redis')('a worker that meets a backlog', () => {
  it('starts jobs while it fetches them, and fills all of its slots but no more', async () => {
    const server = await startRedis();
    const connection = new Redis(server.url, { maxRetriesPerRequest: null });
    const queue = new Queue('backlog', { connection });
    await queue.addBulk(Array(SLOTS + 10).fill({ name: 'job', data: {} }));

    let [started, fetchedAtFirst, onFull] = [0];
    const full = new Promise((resolve) => (onFull = resolve));
    const runForEver = () => {
      fetchedAtFirst ??= connection.llen(queue.toKey('active'));
      if (++started === SLOTS) onFull();
      return new Promise(() => {});
    };
    const worker = new PromptWorker('backlog', runForEver, {
      connection,
      concurrency: SLOTS,
      autorun: false,
    });
    try {
      void worker.run();
      await full;
      expect(await fetchedAtFirst).toBeLessThan(2 * FETCHED_AHEAD);
      expect(await queue.getWaitingCount()).toBe(10);
    } finally {
      await worker.close(true);
      connection.disconnect();
      await server.close();
    }
  });
});
