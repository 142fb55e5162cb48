import { describeOnEachStore } from '@test/support/stores';
import { randomUUID } from 'node:crypto';
import { WEBHOOKS_QUEUE } from './webhook.tables';

const ALL = ['approval.waiting', 'question.asked', 'run.stopped', 'spend.exhausted', 'outcome.unknown'];

describeOnEachStore('webhooks', (context) => {
  let store, deliveries, hook;
  const add = async (events) => {
    const id = randomUUID();
    await store.webhooks.add({ id, url: '', secret: '', events: JSON.stringify(events), created_at: 1 }, 100);
    return id;
  };
  const listOf = (id) => deliveries.list(id, { limit: 100 });
  const typesOf = async (id) => (await listOf(id)).map(({ type }) => type).reverse();
  const claimAll = (id) =>
    store.timers.claim({ queue: WEBHOOKS_QUEUE, accountId: id }, 100, Date.now() + 60_000);
  const owner = { account_id: 'default', agent_id: 'scout' };

  beforeEach(async () => {
    ({ store } = context);
    ({ deliveries } = store.webhooks);
    hook = await add(ALL);
  });

  it("stores each of a job's events once, with a timer, for the webhooks that want it", async () => {
    const picky = await add(['outcome.unknown']);
    const id = randomUUID();
    const times = { watched_at: 1, created_at: 1 };
    await store.jobs.insert({ id, ...owner, invocation: '{}', state: 'held', watcher: '', ...times });
    const moves = [
      { state: 'queued' },
      { state: 'held' },
      { state: 'suspended', awaits: 'message' },
      { state: 'running' },
      { state: 'suspended', awaits: 'answer' },
      { state: 'lost' },
      { state: 'lost' },
      { state: 'ended' },
    ];
    for (const move of moves) {
      await store.jobs.change({ id }, ['held', 'queued', 'running', 'suspended', 'lost'], move);
    }
    expect(await typesOf(hook)).toEqual(['approval.waiting', 'question.asked', 'outcome.unknown']);
    expect(await typesOf(picky)).toEqual(['outcome.unknown']);
    const timers = (await claimAll(hook)).map((timer) => timer.id);
    expect(timers.sort()).toEqual((await listOf(hook)).map(({ message_id }) => message_id).sort());
  });

  it('stores one event for a run that stops, however often it is saved afterwards', async () => {
    const cost = { input_tokens: 0, output_tokens: 0, usd: 0 };
    const run = { id: randomUUID(), ...owner, origin: 'client', brief: '{}', state: '{}', created_at: 1 };
    await store.runs.insert({ ...run, ...cost, status: 'running', version: 0 }, 'agent.runs');
    for (const version of [0, 1]) {
      await store.runs.change(
        { id: run.id, version },
        { status: 'stopped', ended_at: 2 },
        { from: 0, steps: [], cost },
      );
    }
    expect(await typesOf(hook)).toEqual(['run.stopped']);
  });

  it('stores one event for each cap and period, however many calls are refused at once', async () => {
    const cap = { pattern: '$usd', unit: 'usd', count: 5e9, periodMs: 1000 };
    await store.reservations.states('default', [cap], 0);
    const refuse = (now, count = cap.count) =>
      store.reservations.markExhausted(owner, { ...cap, count }, { endsAt: now + 1000 }, now);
    const now = Date.now();
    await Promise.all([0, 1, 2, 999].map((ms) => refuse(now + ms)));
    expect(await listOf(hook)).toHaveLength(1);
    await refuse(now + 2000);
    await refuse(now + 2001, 6e9);
    expect(await listOf(hook)).toHaveLength(3);
  });

  it('keeps the first body, and makes a failed delivery due again', async () => {
    const { message_id: id } = await deliveries.addTest(hook);
    await deliveries.keepBody(id, 'first');
    expect(await deliveries.keepBody(id, 'second')).toBe('first');
    await store.timers.finish(await claimAll(hook));
    await deliveries.record(id, { status: 'failed', attempts: 1, error: 'No.', next_attempt_at: null });
    expect((await store.webhooks.list()).find((row) => row.id === hook)).toMatchObject({
      retrying: 0,
      failed: 1,
    });
    expect(await deliveries.retry('another', id)).toBe(false);
    expect(await deliveries.retry(hook, id)).toBe(true);
    expect(await claimAll(hook)).toMatchObject([{ id }]);
  });

  it('gives up and prunes the oldest, and pages the rest', async () => {
    const ids = [];
    for (let count = 0; count < 4; count++) ids.unshift((await deliveries.addTest(hook)).message_id);
    expect(await deliveries.giveUpBeyond(hook, 1, 'Too many.')).toBe(3);
    expect(await claimAll(hook)).toMatchObject([{ id: ids[0] }]);
    expect(await deliveries.pruneBeyond(hook, 'failed', 2)).toBe(1);
    expect(await deliveries.list(hook, { after: ids[1], limit: 9 })).toMatchObject([
      { message_id: ids[2], status: 'failed', error: 'Too many.' },
    ]);
    await deliveries.pruneBefore(Date.now() + 1);
    expect(await listOf(hook)).toMatchObject([{ status: 'pending' }]);
  });

  it('removes a webhook with its deliveries and their timers', async () => {
    await deliveries.addTest(hook);
    await store.webhooks.remove(hook);
    expect([await store.webhooks.find(hook), await listOf(hook), await claimAll(hook)]).toEqual([
      undefined,
      [],
      [],
    ]);
  });
});
