import { startRedis } from '@test/support/redis';
import { describeWith } from '@test/support/tools';
import { until } from '@test/support/until';
import { Queue, Worker } from 'bullmq';
import { Redis } from 'ioredis';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { openBullmqConsumer } from './open';
import { Subscriptions } from './subscriptions';

describeWith('redis')('the sweep, on a Redis with no CLIENT command', () => {
  let server, redis, queue, consumer;
  beforeAll(async () => {
    server = await startRedis(['--rename-command', 'CLIENT', '']);
    redis = new Redis(server.url);
  });
  afterAll(() => {
    redis.disconnect();
    return server.close();
  });
  beforeEach(async () => {
    queue = new Queue(randomUUID(), { connection: redis });
    consumer = await openBullmqConsumer(server.url, { log() {}, warn() {} });
    // Paused, so that its job waits as it would behind busy workers.
    await queue.pause();
    await queue.add('A job', {}, { jobId: 'waiting' });
  });
  afterEach(() => Promise.all([consumer.close(), queue.close()]));

  const consume = () => consumer.consume(queue.name, { concurrency: 1 }, () => {});
  const hasKey = (name) => until(async () => expect(await redis.pttl(queue.toKey(name))).toBeGreaterThan(0));

  /** Sweeps after each step, a minute apart, and gives the job's ending if it has one. */
  async function endingAfter(...steps) {
    const subscriptions = new Subscriptions(redis, () => queue);
    let ending;
    subscriptions.add({ id: 'waiting', queue: queue.name }, { onEnd: (end) => (ending = end) });
    subscriptions.markQueued('waiting');
    for (const [minutes, step] of steps.entries()) {
      await step();
      const clock = jest.spyOn(Date, 'now').mockReturnValue(Date.now() + minutes * 60_000);
      await subscriptions.sweep(0).finally(() => clock.mockRestore());
    }
    return ending;
  }
  const nothing = () => {};

  it('reports a queue with no worker', async () => {
    expect(await endingAfter(nothing, nothing)).toEqual({ loss: 'no-worker' });
  });

  it('leaves a job waiting while a heartbeat lasts, even one that began late in a full Redis', async () => {
    await redis.config('SET', 'maxmemory', '1');
    const startWorker = () => (consume(), hasKey('heartbeat'));
    const ending = await endingAfter(nothing, startWorker, nothing).finally(() =>
      redis.config('SET', 'maxmemory', '0'),
    );
    expect(ending).toBeUndefined();
  });

  it('knows a worker of an older release, which has no heartbeat', async () => {
    const worker = new Worker(queue.name, async () => {}, { connection: { url: server.url } });
    await Promise.all([once(worker, 'ready'), hasKey('stalled-check')]);
    expect(await endingAfter(nothing, nothing).finally(() => worker.close())).toBeUndefined();
  });
});
