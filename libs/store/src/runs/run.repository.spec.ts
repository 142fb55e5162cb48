import { overlap } from '@test/support/overlap';
import { describeOnEachStore } from '@test/support/stores';
import { randomUUID } from 'node:crypto';

const QUEUE = 'agent.runs';
const FREE = { input_tokens: 0, output_tokens: 0, usd: 0 };

describeOnEachStore('runs', (context) => {
  let store, runs, accountId, agentId;
  beforeEach(() => {
    ({ store } = context);
    ({ runs } = store);
    [accountId, agentId] = [randomUUID(), randomUUID()];
  });

  const rowOf = (more) => ({
    id: randomUUID(),
    account_id: accountId,
    agent_id: agentId,
    origin: 'client',
    brief: '{"task":"Tea, café"}',
    status: 'queued',
    version: 0,
    state: '{}',
    ending: null,
    ...FREE,
    created_at: Date.now(),
    ended_at: null,
    ...more,
  });
  async function add(more) {
    const row = rowOf(more);
    expect(await runs.insert(row, QUEUE)).toBe(true);
    return row;
  }
  const save = (run, steps, { on = store, from = 0, cost = FREE, ...changes } = {}) =>
    on.runs.change(run, { status: 'running', ...changes }, { from, steps, cost });
  const find = async ({ id }) => (await runs.find([id]))[0];
  const stepsOf = async ({ id }) => (await runs.steps([{ id, from: 0 }]))[0];
  const stored = () => store.storage.usedBy('no key', agentId);

  /** Gives the ids of the key's timers that are due, and leaves them idle. */
  async function takeDue() {
    const due = await store.timers.claim({ queue: QUEUE, accountId }, 1000, Date.now() + 60_000);
    if (due.length > 0) await store.timers.release(due, null);
    return due.map(({ id }) => id);
  }

  describe('starting', () => {
    it('stores a run with a timer that is due, and does neither a second time', async () => {
      const run = await add();
      expect(await runs.find(['none', run.id])).toEqual([undefined, run]);
      expect(await takeDue()).toEqual([run.id]);
      expect(await runs.insert({ ...run, brief: '{}' }, QUEUE)).toBe(false);
      expect([await find(run), await takeDue()]).toEqual([run, []]);
    });

    it("admits one of an agent's own runs at a time, beside any number that clients start", async () => {
      const rivals = ['schedule', 'message', 'schedule', 'message'].map((origin) => rowOf({ origin }));
      const inserted = await Promise.all(rivals.map((row) => runs.insert(row, QUEUE)));
      const winners = rivals.filter((_, index) => inserted[index]).map(({ id }) => id);
      expect([winners.length, await takeDue()]).toEqual([1, winners]);

      const others = [await add(), await add()];
      for (const id of [...winners, ...others.map((run) => run.id)]) {
        expect(await runs.hasUnfinished(agentId)).toBe(true);
        await runs.cancel(id);
      }
      expect(await runs.hasUnfinished(agentId)).toBe(false);
      await add({ origin: 'message' });
    });
  });

  describe('saving', () => {
    it('adds steps in order, and gives those of several runs from any position', async () => {
      const [first, second] = [await add(), await add()];
      const dozen = Array.from({ length: 12 }, (_, index) => `${index}`);
      await save(first, dozen);
      await save({ ...first, version: 1 }, ['12'], { from: 12 });
      await save(second, ['other']);
      const asked = [
        { id: first.id, from: 0 },
        { id: second.id, from: 0 },
        { id: first.id, from: 11 },
        { id: 'none', from: 0 },
      ];
      expect(await runs.steps(asked)).toEqual([[...dozen, '12'], ['other'], ['11', '12'], []]);
    });

    it.each([[['late']], [[]]])(
      'stores nothing of the second save of a version, with steps %j',
      async (late) => {
        const run = await add();
        const cost = { input_tokens: 3, output_tokens: 2, usd: 0.5 };
        const results = await overlap(
          store,
          (on) => save(run, ['first'], { on, cost }),
          () => save(run, late, { cost, status: 'waiting' }),
        );
        expect(results).toEqual([true, false]);
        expect(await find(run)).toMatchObject({ status: 'running', version: 1, ...cost });
        expect(await stepsOf(run)).toEqual(['first']);
      },
    );

    it('leaves the run as it was if its steps cannot be stored', async () => {
      const run = await add();
      await save(run, ['first']);
      const clash = save({ ...run, version: 1 }, ['same position'], { status: 'waiting' });
      await expect(clash).rejects.toMatchObject({ message: expect.stringMatching(/unique/i) });
      expect(await find(run)).toMatchObject({ status: 'running', version: 1 });
    });

    it('adds up costs, and keeps the dollars unknown once one cost is', async () => {
      const run = await add();
      const addCost = (usd) => runs.addCost(run.id, { input_tokens: 2 ** 31, output_tokens: 1, usd });
      await Promise.all([addCost(0.25), addCost(0.5)]);
      expect(await find(run)).toMatchObject({ input_tokens: 2 ** 32, usd: 0.75, version: 0 });
      await addCost(null);
      await addCost(1);
      expect(await find(run)).toMatchObject({ output_tokens: 4, usd: null });
    });
  });

  describe('cancelling', () => {
    let run;
    beforeEach(async () => {
      run = await add();
      await takeDue();
    });
    const cancelDuring = (changes) =>
      overlap(
        store,
        (on) => save(run, ['step'], { on, ...changes }),
        () => runs.cancel(run.id),
      );

    it('wakes its timer, and refuses a save that comes just after', async () => {
      const results = await overlap(
        store,
        (held) => held.runs.cancel(run.id),
        () => save(run, ['step']),
      );
      expect(results).toEqual([true, false]);
      expect(await find(run)).toMatchObject({ status: 'cancelled', ended_at: expect.any(Number) });
      expect([await stepsOf(run), await takeDue()]).toEqual([[], [run.id]]);
    });

    it("keeps a save that came just before, and refuses that worker's next", async () => {
      expect(await cancelDuring()).toEqual([true, true]);
      expect(await save({ ...run, version: 1 }, ['next'], { from: 1 })).toBe(false);
      expect([(await find(run)).status, await stepsOf(run)]).toEqual(['cancelled', ['step']]);
    });

    it('leaves a run alone that has just completed', async () => {
      expect(await cancelDuring({ status: 'completed', ended_at: Date.now() })).toEqual([true, false]);
      expect([(await find(run)).status, await takeDue()]).toEqual(['completed', []]);
    });
  });

  describe('that a pause has parked', () => {
    let parked;
    const PAUSES = {
      'all keys': (paused) => store.accounts.pauseAll({ paused }),
      'their key': (paused) => store.accounts.update(accountId, { paused }),
      'their agent': (paused) => store.accounts.pauseAgent(agentId, paused),
    };
    beforeEach(async () => {
      await store.accounts.create(agentId, agentId, {});
      accountId = (await store.accounts.all()).find(({ name }) => name === agentId).id;
      await store.db
        .insertInto('agents')
        .values({ id: agentId, account_id: accountId, name: 'ada' })
        .execute();
      parked = await add({ status: 'paused' });
      const { id } = await add({ status: 'waiting' });
      await takeDue();
      await store.db.updateTable('timers').set({ job_id: 'j1' }).where('id', '=', id).execute();
    });

    it.each(Object.keys(PAUSES))(
      'are woken once the pause of %s is over, and no others are',
      async (name) => {
        await PAUSES[name](true);
        expect(await takeDue()).toEqual([]);
        await PAUSES[name](false);
        expect(await takeDue()).toEqual([parked.id]);
      },
    );

    it('are woken when their key is revoked, since nobody can then resume their agent', async () => {
      await PAUSES['their agent'](true);
      await store.accounts.remove(accountId);
      expect(await takeDue()).toContain(parked.id);
    });
  });

  it('lists the newest first, and pages through runs of the same moment', async () => {
    const ids = ['d', 'c', 'b', 'a'].map((letter) => accountId + letter);
    await add({ id: ids[0], created_at: 2, status: 'waiting', agent_id: 'other' });
    for (const id of ids.slice(1)) await add({ id, created_at: 1 });
    const list = async (filter) => (await runs.list({ accountId, limit: 2, ...filter })).map(({ id }) => id);

    expect([await list(), await list({ after: ids[1] })]).toEqual([ids.slice(0, 2), ids.slice(2)]);
    expect(await list({ statuses: ['waiting'] })).toEqual([ids[0]]);
    expect(await list({ agentIds: [agentId] })).toEqual(ids.slice(1, 3));
  });

  it('prunes the runs that ended before a time, and gives back exactly what they stored', async () => {
    const kept = [await add({ created_at: 1 }), await add({ ended_at: 2000 })];
    const before = await stored();
    const old = await Promise.all(Array.from({ length: 201 }, () => add()));
    const ending = { status: 'completed', ending: '{"output":"é"}', ended_at: 1000 };
    await Promise.all(old.map((run) => save(run, ['één', 'two'], ending)));
    const bytes = Buffer.byteLength(`${old[0].brief}${ending.ending}ééntwo`) + 3 * 100;
    expect(await stored()).toBe(before + 201 * bytes);

    expect(await runs.prune(2000)).toBe(true);
    expect(await Promise.all([runs.prune(2000), runs.prune(2000)])).toEqual([false, false]);
    expect([await stored(), await stepsOf(old[0])]).toEqual([before, []]);
    expect(await runs.find([...kept, old[0]].map(({ id }) => id))).toEqual([...kept, undefined]);
  });
});
