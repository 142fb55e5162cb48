import { startRedis } from '@test/support/redis';
import { describeWith } from '@test/support/tools';
import { until } from '@test/support/until';
import { Redis } from 'ioredis';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { InProcessJobs, openBullmqConsumer, openBullmqDispatcher, QueueFullError } from '.';

const MAX_DEPTH = 2000;
const SILENT = { log() {}, warn() {} };
const ok = (text) => ({ status: 'ok', output: [{ text }], hints: [] });

function deferred() {
  let resolve;
  return Object.assign(new Promise((settle) => (resolve = settle)), { resolve });
}

/** What any adapter must do. `open(maxDepth)` gives its `{dispatcher, consumer}`. */
function contract(open) {
  let dispatcher, consumer, queue;
  const reopen = async (maxDepth) => ({ dispatcher, consumer } = await open(maxDepth));
  const close = () => Promise.all([consumer.close(), dispatcher.close()]);
  beforeEach(async () => {
    queue = `q${randomUUID()}`;
    await reopen(MAX_DEPTH);
  });
  afterEach(close);

  async function submit(payload, options = {}) {
    const job = { id: randomUUID(), queue, title: 'A job', payload, live: false, priority: 0, ...options };
    const [ending, chunks] = [deferred(), []];
    await dispatcher.submit(job, { onEnd: ending.resolve, onOutput: (chunk) => chunks.push(chunk) });
    return { job, ending, chunks };
  }

  /** Each job runs until the test releases it, or it is cancelled. */
  function consumeHeld(limits) {
    const [started, gates] = [[], new Map()];
    consumer.consume(queue, limits, async ({ payload }, { signal }) => {
      started.push(payload);
      gates.set(payload, deferred());
      await Promise.race([gates.get(payload), once(signal, 'abort')]);
      return ok(signal.aborted ? 'aborted' : payload);
    });
    return {
      hasStarted: (...names) => until(() => expect(started).toEqual(names)),
      release: (name) => gates.get(name).resolve(),
    };
  }

  it('gives each of many jobs its own outcome', async () => {
    consumer.consume(queue, { concurrency: 50 }, async ({ payload }) => ok(`${payload}`));
    const numbers = Array.from({ length: 300 }, (_, number) => number);
    const endings = await Promise.all(numbers.map(async (number) => (await submit(number)).ending));
    expect(endings).toEqual(numbers.map((number) => ({ outcome: ok(`${number}`) })));
  });

  it('passes on live output in order, only to a job that wants it', async () => {
    const chunks = [...'abc'].map((text, offset) => ({ text, offset }));
    consumer.consume(queue, { concurrency: 1 }, async (_job, { emit }) => {
      for (const chunk of chunks) emit?.(chunk);
      return ok('abc');
    });
    const [live, plain] = [await submit(1, { live: true }), await submit(2)];
    await Promise.all([live.ending, plain.ending]);
    expect([live.chunks, plain.chunks]).toEqual([chunks, []]);
  });

  it('tells a failed outcome from a handler that threw', async () => {
    const failure = { ...ok('no'), status: 'error' };
    consumer.consume(queue, { concurrency: 1 }, async ({ payload }) =>
      payload ? failure : Promise.reject(new Error('bug')),
    );
    expect(await (await submit(true)).ending).toEqual({ outcome: failure });
    expect(await (await submit(false)).ending).toEqual({ loss: 'crashed' });
  });

  it('keeps to the concurrency, and starts jobs by priority and then by age', async () => {
    const { hasStarted, release } = consumeHeld({ concurrency: 5, totalConcurrency: 1 });
    await submit('first');
    await hasStarted('first');
    for (const [name, priority] of [
      ['low', 3],
      ['high', 1],
      ['later', 1],
    ]) {
      await submit(name, { priority });
    }
    expect(await dispatcher.depth(queue)).toBe(3);
    release('first');
    await hasStarted('first', 'high');
    release('high');
    await hasStarted('first', 'high', 'later');
  });

  it('runs serial jobs one at a time and in order, while those that wait take no slot and none of the rate', async () => {
    const { hasStarted, release } = consumeHeld({ concurrency: 2, rate: { count: 6, periodMs: 3_600_000 } });
    for (const name of ['a1', 'a2', 'a3']) await submit(name, { serialKey: 'a' });
    await submit('b1', { serialKey: 'b' });
    await hasStarted('a1', 'b1');
    release('b1');
    release('a1');
    await hasStarted('a1', 'b1', 'a2');
    release('a2');
    await hasStarted('a1', 'b1', 'a2', 'a3');
  });

  it('keeps to a rate', async () => {
    const { hasStarted } = consumeHeld({ concurrency: 9, rate: { count: 2, periodMs: 3_600_000 } });
    for (const name of 'abc') await submit(name);
    await hasStarted('a', 'b');
    expect(await dispatcher.depth(queue)).toBe(1);
  });

  it('cancels a waiting job and a running one', async () => {
    const { hasStarted } = consumeHeld({ concurrency: 1 });
    const [running, waiting] = [await submit('running'), await submit('waiting')];
    await hasStarted('running');
    expect([await dispatcher.cancel(waiting.job), await dispatcher.cancel(running.job)]).toEqual([
      true,
      false,
    ]);
    expect([await waiting.ending, await running.ending]).toEqual([
      { loss: 'cancelled' },
      { outcome: ok('aborted') },
    ]);
  });

  it('refuses jobs past the depth, also when they come at once', async () => {
    await close();
    await reopen(3);
    const { hasStarted } = consumeHeld({ concurrency: 1 });
    await submit('running');
    await hasStarted('running');
    const results = await Promise.allSettled([...'abcdefgh'].map((name) => submit(name)));
    expect(results.map(({ reason }) => reason).filter(Boolean)).toEqual(
      Array(5).fill(expect.any(QueueFullError)),
    );
  });

  it('lets running jobs end when it drains', async () => {
    const { hasStarted, release } = consumeHeld({ concurrency: 1 });
    const { ending } = await submit('running');
    await hasStarted('running');
    const drained = consumer.drain();
    release('running');
    await drained;
    expect(await ending).toEqual({ outcome: ok('running') });
  });

  it('gives up on a job that it cannot find', async () => {
    expect(
      await new Promise((onEnd) => dispatcher.subscribe({ id: 'gone', queue }, { onEnd })),
    ).toHaveProperty('loss');
  });

  return { submit, consume: (...args) => consumer.consume(queue, ...args) };
}

describe('the in-process adapter', () => {
  contract((maxDepth) => {
    const jobs = new InProcessJobs(maxDepth);
    return { dispatcher: jobs, consumer: jobs };
  });
});

describeWith('redis')('the BullMQ adapter', () => {
  let redis;
  beforeAll(async () => (redis = await startRedis()));
  afterAll(() => redis.close());
  const { submit, consume } = contract(async (maxDepth) => ({
    dispatcher: await openBullmqDispatcher(redis.url, maxDepth, SILENT),
    consumer: await openBullmqConsumer(redis.url, SILENT),
  }));

  it("levels off in Redis's memory over 10,000 jobs, and keeps only job keys there", async () => {
    const client = new Redis(redis.url);
    consume({ concurrency: 100 }, async () => ok('x'.repeat(500)));
    const memoryAfter = async (count) => {
      await Promise.all(
        Array.from({ length: 100 }, async () => {
          for (let sent = 0; sent < count / 100; sent++) await (await submit('x'.repeat(500))).ending;
        }),
      );
      return Number(/used_memory:(\d+)/.exec(await client.info('memory'))[1]);
    };
    const [early, late] = [await memoryAfter(3000), await memoryAfter(7000)];
    const keys = await client.keys('*');
    client.disconnect();
    expect(late).toBeLessThan(early * 1.25);
    expect(keys.filter((key) => !key.startsWith('bull:'))).toEqual([]);
  });
});
