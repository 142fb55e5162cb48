import { startRedis } from '@test/support/redis';
import { describeWith } from '@test/support/tools';
import { until } from '@test/support/until';
import { Worker } from 'bullmq';
import { Redis } from 'ioredis';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { InProcessJobs, openBullmqConsumer, openBullmqDispatcher, QueueFullError } from '.';

const MAX_DEPTH = 2000;
const RIGHTS = '~bull:* &world:* +@all -@dangerous +info';
const SILENT = { log() {}, warn() {} };
const ok = (text) => ({ status: 'ok', output: [{ text }], hints: [] });

/** Time for a worker to start what it should not. */
const someLooks = () => sleep(150);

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
  afterEach(() => jest.restoreAllMocks());

  async function submit(payload, options = {}) {
    const job = { id: randomUUID(), queue, title: 'A job', payload, live: false, priority: 0, ...options };
    const [ending, chunks] = [deferred(), []];
    await dispatcher.submit(job, { onEnd: ending.resolve, onOutput: (chunk) => chunks.push(chunk) });
    return { job, ending, chunks };
  }

  it('tells whether a queue has a worker', async () => {
    expect(await dispatcher.hasWorker(queue)).toBe(false);
    consumer.consume(queue, { concurrency: 1 }, async () => ok('done'));
    await until(async () => expect(await dispatcher.hasWorker(queue)).toBe(true));
  });

  /** Each job runs until the test releases it, or it is cancelled. */
  function consumeHeld(limits) {
    const [started, gates, turns] = [[], new Map(), new Map()];
    consumer.consume(queue, limits, async ({ payload }, { signal, endTurn }) => {
      started.push(payload);
      turns.set(payload, endTurn);
      gates.set(payload, deferred());
      await Promise.race([gates.get(payload), once(signal, 'abort')]);
      return ok(signal.aborted ? 'aborted' : payload);
    });
    return {
      hasStarted: (...names) => until(() => expect(started).toEqual(names)),
      release: (name) => gates.get(name).resolve(),
      endTurn: (name) => turns.get(name)(),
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

  it('lets a job end its turn and leave its slot, while there is room beside the slots', async () => {
    const { hasStarted, release, endTurn } = consumeHeld({ concurrency: 1, spare: 1 });
    for (const name of ['a1', 'a2', 'a3']) await submit(name, { serialKey: 'a' });
    await hasStarted('a1');
    endTurn('a1');
    await hasStarted('a1', 'a2');
    endTurn('a2');
    await someLooks();
    await hasStarted('a1', 'a2');
    release('a2');
    await hasStarted('a1', 'a2', 'a3');
  });

  it('stops a job that has ended its turn at a drain, and waits for the others', async () => {
    const { hasStarted, release, endTurn } = consumeHeld({ concurrency: 2 });
    const [long, short] = [await submit('long'), await submit('short')];
    await hasStarted('long', 'short');
    endTurn('long');
    const drained = consumer.drain();
    expect(await long.ending).toEqual({ outcome: ok('aborted') });
    release('short');
    await drained;
    expect(await short.ending).toEqual({ outcome: ok('short') });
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

  it('does not say of an ended or unknown job that it never started', async () => {
    consumer.consume(queue, { concurrency: 1 }, async () => ok('done'));
    const { job, ending } = await submit('ended');
    await ending;
    expect([await dispatcher.cancel(job), await dispatcher.cancel({ id: 'gone', queue })]).toEqual([
      false,
      false,
    ]);
  });

  it('tells every subscriber of a job', async () => {
    const { hasStarted, release } = consumeHeld({ concurrency: 1 });
    const { job, ending } = await submit('a');
    const second = new Promise((onEnd) => dispatcher.subscribe(job, { onEnd }));
    await hasStarted('a');
    release('a');
    expect(await Promise.all([ending, second])).toEqual(Array(2).fill({ outcome: ok('a') }));
  });

  describe('with spare slots', () => {
    /** A job's group is the first letter of its name. */
    async function submitAll(names, options) {
      const submitted = [];
      for (const name of names.split(' ')) submitted.push(await submit(name, { group: name[0], ...options }));
      return submitted;
    }

    it('gives one only to a group with nothing running, and leaves the other jobs in the queue', async () => {
      const { hasStarted, release } = consumeHeld({ concurrency: 2, spare: 2 });
      const [, , a3, , , b2] = await submitAll('a1 a2 a3 a4 b1 b2 b3 c1 d1');
      await hasStarted('a1', 'a2', 'b1', 'c1');
      expect(await dispatcher.depth(queue)).toBe(5);
      expect([await dispatcher.cancel(a3.job), await dispatcher.cancel(b2.job)]).toEqual([true, true]);
      release('c1');
      await hasStarted('a1', 'a2', 'b1', 'c1', 'd1');
      release('b1');
      await hasStarted('a1', 'a2', 'b1', 'c1', 'd1', 'b3');
    });

    it('finds a job behind a flood, which uses none of the rate while it waits', async () => {
      const { hasStarted } = consumeHeld({
        concurrency: 1,
        spare: 3,
        rate: { count: 3, periodMs: 3_600_000 },
      });
      await Promise.all(Array.from({ length: 300 }, () => submit('a', { group: 'a', priority: 1 })));
      await submitAll('b c d', { priority: 2 });
      await hasStarted('a', 'b', 'c');
      await someLooks();
      await hasStarted('a', 'b', 'c');
    });

    it('keeps to the total concurrency', async () => {
      const { hasStarted } = consumeHeld({ concurrency: 1, spare: 2, totalConcurrency: 2 });
      await submitAll('a b c');
      await hasStarted('a', 'b');
      await someLooks();
      await hasStarted('a', 'b');
    });

    it("shares freed slots evenly between two floods, whatever their priority, and in each one's order", async () => {
      const { hasStarted, release } = consumeHeld({ concurrency: 5, spare: 1 });
      await submitAll('a1 a2 a3 a4 a5 a6 a7 a8 a9', { priority: 1 });
      await submitAll('b1 b2 b3 b4 b5', { priority: 2 });
      const started = ['a1', 'a2', 'a3', 'a4', 'a5', 'b1'];
      await hasStarted(...started);
      for (const [ended, next] of [
        ['a1 a2', 'b2 b3'],
        ['a3', 'a6'],
        ['b2', 'b4'],
      ]) {
        ended.split(' ').forEach(release);
        started.push(...next.split(' '));
        await hasStarted(...started);
      }
    });

    it('lets groups that hold equally many take turns', async () => {
      const { hasStarted, release } = consumeHeld({ concurrency: 1, spare: 1, totalConcurrency: 1 });
      await submitAll('a1 a2 b1 b2 c1 c2');
      const order = ['a1', 'b1', 'c1', 'a2', 'b2', 'c2'];
      for (const [index, name] of order.entries()) {
        await hasStarted(...order.slice(0, index + 1));
        release(name);
      }
    });

    it('passes over a job that waits for its serial key', async () => {
      const { hasStarted, release } = consumeHeld({ concurrency: 3, spare: 1 });
      await submitAll('a1 a2 a3 a4');
      await submitAll('b1 b2', { serialKey: 'b' });
      await submitAll('b3');
      await hasStarted('a1', 'a2', 'a3', 'b1');
      release('a1');
      await hasStarted('a1', 'a2', 'a3', 'b1', 'b3');
    });

    it('lets a job in one end when it drains', async () => {
      const { hasStarted, release } = consumeHeld({ concurrency: 1, spare: 1 });
      const [a, b] = await submitAll('a b');
      await hasStarted('a', 'b');
      const drained = consumer.drain().then(() => 'drained');
      release('a');
      await a.ending;
      expect(await Promise.race([drained, someLooks()])).toBeUndefined();
      release('b');
      expect([await drained, await b.ending]).toEqual(['drained', { outcome: ok('b') }]);
    });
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
    const start = Date.now();
    const now = jest.spyOn(Date, 'now').mockReturnValue(start);
    const ending = new Promise((onEnd) => dispatcher.subscribe({ id: 'gone', queue }, { onEnd }));
    now.mockImplementation(() => start + 60_000 * now.mock.calls.length);
    expect(await ending).toHaveProperty('loss');
  });

  return { submit, consumeHeld, current: () => ({ dispatcher, consumer, queue }) };
}

describe('the in-process adapter', () => {
  contract((maxDepth) => {
    const jobs = new InProcessJobs(maxDepth);
    return { dispatcher: jobs, consumer: jobs };
  });
});

describeWith('redis')('the BullMQ adapter, on a Redis that forbids what managed ones do', () => {
  let redis, admin, url;
  beforeAll(async () => {
    redis = await startRedis();
    admin = new Redis(redis.url);
    await admin.acl('SETUSER', 'world', 'on', '>secret', ...RIGHTS.split(' '));
    url = redis.url.replace('//', '//world:secret@');
  });
  afterAll(() => {
    admin.disconnect();
    return redis.close();
  });
  afterEach(async () => expect(await admin.acl('LOG')).toEqual([]));
  const { submit, consumeHeld, current } = contract(async (maxDepth) => ({
    dispatcher: await openBullmqDispatcher(url, maxDepth, SILENT),
    consumer: await openBullmqConsumer(url, SILENT),
  }));

  it('leaves jobs to another worker in their order, and runs them itself if there is none', async () => {
    const { consumer, queue } = current();
    const other = await openBullmqConsumer(url, SILENT);
    const ran = [];
    const runAs =
      (name) =>
      async ({ payload }) =>
        ok(`${ran.push(`${name} ${payload}`)}`);
    const jobs = [await submit(1, { serialKey: 'a' }), await submit(2, { serialKey: 'a' }), await submit(3)];
    const asked = deferred();
    const leavesToOthers = () => (asked.resolve(), true);
    consumer.consume(queue, { concurrency: 3, leavesToOthers }, runAs('full'));
    await asked;
    other.consume(queue, { concurrency: 3 }, runAs('other'));
    await Promise.all(jobs.map(({ ending }) => ending));
    expect(ran).toContain('other 3');
    expect(ran.filter((line) => line !== 'other 3')).toEqual(['other 1', 'other 2']);

    await other.drain();
    await other.close();
    await (
      await submit(4, { serialKey: 'a' })
    ).ending;
    expect(ran.at(-1)).toBe('full 4');
  });

  it('forgets the ended jobs that hold an id, and no others', async () => {
    const { dispatcher, consumer, queue } = current();
    const view = dispatcher.queue(queue);
    consumer.consume(queue, { concurrency: 1 }, async ({ payload }) => ({ ...ok('Secret'), ...payload }));
    const goes = [await submit({ agent: 'a-1' }), await submit({ agent: 'a-1', status: 'error' })];
    const stays = await submit({ agent: 'a-2' });
    await until(async () => expect(await view.getJobCountByTypes('completed', 'failed')).toBe(3));
    await consumer.drain();
    const waits = await submit({ agent: 'a-1' });

    await dispatcher.forget('a-1');
    const jobs = [...goes, stays, waits];
    expect(await Promise.all(jobs.map(({ job }) => admin.exists(view.toKey(job.id))))).toEqual([0, 0, 1, 1]);
    expect(await view.getJobCountByTypes('completed', 'failed')).toBe(1);
    expect(await admin.xlen(view.toKey('events'))).toBe(0);
  });

  it('does not say that a job never started when it is back in the queue', async () => {
    const { dispatcher, consumer, queue } = current();
    const view = dispatcher.queue(queue);
    consumer.consume(queue, { concurrency: 1 }, async () => ok('done'));
    const retried = await submit('retried');
    await retried.ending;
    await consumer.drain();
    await (await view.getJob(retried.job.id)).retry('completed');

    const [stalled, abandoned] = [await submit('stalled'), await submit('abandoned')];
    const takeAndDie = async ({ job }, options) => {
      await (await view.getJob(job.id)).changePriority({ lifo: true });
      const worker = new Worker(queue, null, { connection: { url }, ...options });
      await worker.getNextJob('token');
      await admin.del(view.toKey(`${job.id}:lock`), view.toKey('stalled-check'));
      return worker;
    };
    const checker = await takeAndDie(stalled, { stalledInterval: 1 });
    await Promise.all([once(checker, 'stalled'), checker.startStalledCheckTimer()]);
    await checker.close();
    await (await takeAndDie(abandoned)).close();

    const answers = [retried, stalled, abandoned].map(({ job }) => dispatcher.cancel(job));
    expect(await Promise.all(answers)).toEqual([false, false, false]);
    expect([await stalled.ending, await abandoned.ending]).toEqual(Array(2).fill({ loss: 'removed' }));
    expect(await view.getJobCountByTypes('waiting', 'active')).toBe(0);
  });

  it('never starts a job that was cancelled on its way back to the queue', async () => {
    const { dispatcher, queue } = current();
    const { job, ending } = await submit('cancelled');
    const other = new Worker(queue, null, { connection: { url } });
    const taken = await other.getNextJob('token');
    expect(await dispatcher.cancel(job)).toBe(false);
    await taken.moveToWait('token');
    await other.close();
    const { hasStarted } = consumeHeld({ concurrency: 1 });
    expect(await ending).toEqual({ loss: 'removed' });
    await hasStarted();
  });

  it('fills no spare slot while the queue is paused, or other workers use up the total', async () => {
    const { dispatcher, queue } = current();
    const { hasStarted } = consumeHeld({ concurrency: 1, spare: 1, totalConcurrency: 2 });
    const view = dispatcher.queue(queue);
    await submit('a', { group: 'a' });
    await submit('elsewhere', { group: 'a' });
    await hasStarted('a');
    const other = new Worker(queue, null, { connection: { url } });
    const taken = await other.getNextJob('token');
    await submit('b', { group: 'b' });
    await someLooks();
    await view.pause();
    await taken.moveToCompleted(ok(''), 'token', false);
    await other.close();
    await someLooks();
    await hasStarted('a');
    await view.resume();
    await hasStarted('a', 'b');
  });

  it("levels off in Redis's memory, and keeps only job keys there", async () => {
    const { consumer, queue } = current();
    await admin.flushall();
    consumer.consume(queue, { concurrency: 100 }, async () => ok('x'.repeat(500)));
    const memoryAfter = async (count) => {
      await Promise.all(
        Array.from({ length: 100 }, async () => {
          for (let sent = 0; sent < count / 100; sent++) await (await submit('x'.repeat(500))).ending;
        }),
      );
      const keys = await admin.keys('*');
      const sizes = await admin.pipeline(keys.map((key) => ['memory', 'usage', key])).exec();
      return { keys, bytes: sizes.reduce((sum, [, size]) => sum + size, 0) };
    };
    const [early, late] = [await memoryAfter(1100), await memoryAfter(900)];
    expect(late.bytes).toBeLessThan(early.bytes * 1.05);
    expect(late.keys.filter((key) => !key.startsWith('bull:'))).toEqual([]);
  });
});
