import { overlap } from '@test/support/overlap';
import { describeOnEachStore } from '@test/support/stores';
import { randomUUID } from 'node:crypto';

const HOUR_MS = 3_600_000;
const inHours = (hours) => Date.now() + hours * HOUR_MS;

describeOnEachStore('timers', (context) => {
  let store, timers, lane, timer;
  beforeEach(() => {
    ({ store } = context);
    ({ timers } = store);
    lane = { queue: 'agent.runs', accountId: randomUUID() };
    timer = { id: randomUUID(), ...lane };
  });

  const claim = (limit = 100, until = inHours(1)) => timers.claim(lane, limit, until);
  const claimedIds = async (limit) => (await claim(limit)).map(({ id }) => id);
  const row = () => store.db.selectFrom('timers').selectAll().where('id', '=', timer.id).executeTakeFirst();
  const setMany = (count) =>
    Promise.all(Array.from({ length: count }, () => timers.set({ id: randomUUID(), ...lane })));

  async function setAndClaim(until) {
    await timers.set(timer);
    return (await claim(1, until))[0];
  }

  describe('that are not claimed', () => {
    it('fall due at their time, which can be brought forward but not put off', async () => {
      const soon = inHours(1);
      for (const at of [inHours(2), soon, inHours(3)]) await timers.set(timer, at);
      expect((await row()).due_at).toBe(soon);
      expect(await timers.due()).not.toContainEqual(lane);
      expect(await claim()).toEqual([]);

      await timers.wake(timer.id);
      expect(await timers.due()).toContainEqual(lane);
      expect(await claim()).toEqual([{ ...timer, claim: expect.any(String), until: expect.any(Number) }]);
    });

    it('take a time with a fraction, and are not early for it', async () => {
      const at = inHours(1);
      await timers.set(timer, at + 0.25);
      expect((await row()).due_at).toBe(at + 1);
      await timers.release([await setAndClaim()], at + 0.25);
      expect((await row()).due_at).toBe(at + 1);
    });

    it('are not brought back by a wake once they are done', async () => {
      await timers.finish([await setAndClaim()]);
      await timers.wake(timer.id);
      expect(await row()).toBeUndefined();
    });

    it("are claimed the most overdue first, and only those of one key's queue", async () => {
      await timers.set({ ...lane, id: randomUUID(), accountId: randomUUID() }, 1);
      await timers.set({ ...lane, id: randomUUID(), queue: 'agent.triggers' }, 1);
      for (const at of [30, 10, 20]) await timers.set({ ...lane, id: `${timer.id}-${at}` }, at);
      expect((await claimedIds(2)).sort()).toEqual([`${timer.id}-10`, `${timer.id}-20`]);
      expect(await claimedIds(2)).toEqual([`${timer.id}-30`]);
    });

    it('go to one of many claimers each, and to none more than it asked for', async () => {
      await setMany(100);
      const shares = await Promise.all(Array.from({ length: 20 }, () => claimedIds(7)));
      expect(Math.max(...shares.map(({ length }) => length))).toBe(7);
      expect([shares.flat().length, new Set(shares.flat()).size]).toEqual([100, 100]);
    });
  });

  describe('that are claimed', () => {
    it('fall due again when the claim runs out, after which it counts for nothing', async () => {
      const old = await setAndClaim(Date.now());
      const [latest] = await claim();
      const before = await row();
      await timers.release([old], 0);
      await timers.releaseUntilEnded(old, 'no such job');
      await timers.finish([old]);
      expect(await row()).toEqual(before);
      expect(await timers.renew([old, latest], inHours(1))).toEqual([false, true]);
    });

    it('stay claimed if they are renewed, even late', async () => {
      expect(await timers.renew([await setAndClaim(Date.now())], inHours(1))).toEqual([true]);
      expect(await claim()).toEqual([]);
    });

    it('lose their claim to an interrupt', async () => {
      const claimed = await setAndClaim();
      await timers.interrupt(timer.id);
      expect(await timers.renew([claimed], inHours(1))).toEqual([false]);
      expect(await claimedIds()).toEqual([timer.id]);
    });

    it('forget the wakes that came before the claim', async () => {
      await timers.set(timer);
      await timers.wake(timer.id);
      await timers.release(await claim(), null);
      expect(await row()).toMatchObject({ due_at: null, claim: null });
      await timers.finish([await setAndClaim()]);
      expect(await row()).toBeUndefined();
    });

    it('keep a time that is set meanwhile, also if their handler has finished with them', async () => {
      const [claimed, at] = [await setAndClaim(), inHours(2)];
      await timers.set(timer, at);
      await timers.finish([claimed]);
      expect(await row()).toMatchObject({ due_at: at, claim: null });
    });

    it('keep a wake that comes while the claim is being made', async () => {
      await timers.set(timer);
      const [claimed] = await overlap(
        store,
        (held) => held.timers.claim(lane, 1, inHours(1)),
        () => timers.wake(timer.id),
      );
      expect(await claim()).toEqual([]);
      await timers.release(claimed, null);
      expect(await claimedIds()).toEqual([timer.id]);
    });

    describe.each([
      ['released until later', (each, claimed) => each.timers.release([claimed], inHours(2))],
      ['released as idle', (each, claimed) => each.timers.release([claimed], null)],
      ['finished', (each, claimed) => each.timers.finish([claimed])],
    ])('and %s', (_name, end) => {
      it('are due if a wake came just before', async () => {
        const claimed = await setAndClaim();
        await overlap(
          store,
          (held) => held.timers.wake(timer.id),
          () => end(store, claimed),
        );
        expect(await claimedIds()).toEqual([timer.id]);
      });

      it('are due if they are set just after', async () => {
        const claimed = await setAndClaim();
        await overlap(
          store,
          (held) => end(held, claimed),
          () => timers.set(timer),
        );
        expect(await claimedIds()).toEqual([timer.id]);
      });
    });

    it('can be renewed in opposite orders at once, with no deadlock', async () => {
      await setMany(100);
      const claimed = await claim();
      const orders = Array.from({ length: 16 }, (_, index) => (index % 2 ? claimed : claimed.toReversed()));
      const held = await Promise.all(orders.map((order) => timers.renew(order, inHours(1))));
      expect(held.flat()).toEqual(Array(1600).fill(true));
    });
  });

  describe('that wait for a job', () => {
    let job;
    beforeEach(async () => {
      job = randomUUID();
      const owners = { account_id: lane.accountId, agent_id: randomUUID(), watcher: 'test' };
      await store.jobs.insert({
        id: job,
        ...owners,
        invocation: '{}',
        state: 'running',
        watched_at: 0,
        created_at: 0,
      });
    });
    const endJob = ({ jobs }) =>
      jobs.change({ id: job }, ['running'], { state: 'ended', ended_at: Date.now() });

    it('all fall due when it ends, and not before', async () => {
      await setMany(2);
      for (const claimed of await claim()) await timers.releaseUntilEnded(claimed, job);
      await store.jobs.change({ id: job }, ['running'], { progress: '[]' });
      expect(await claim()).toEqual([]);
      await endJob(store);
      expect(await claim()).toHaveLength(2);
    });

    it('are due at once if there is no such job', async () => {
      await timers.releaseUntilEnded(await setAndClaim(), 'pruned');
      expect(await claimedIds()).toEqual([timer.id]);
    });

    it('stop waiting for it once something else has woken them', async () => {
      await timers.releaseUntilEnded(await setAndClaim(), job);
      await timers.wake(timer.id);
      await timers.release(await claim(), null);
      await endJob(store);
      expect(await claim()).toEqual([]);
    });

    it('are due if it ends just before their release', async () => {
      const claimed = await setAndClaim();
      await overlap(store, endJob, () => timers.releaseUntilEnded(claimed, job));
      expect(await claimedIds()).toEqual([timer.id]);
    });

    it('are due if it ends just after their release', async () => {
      const claimed = await setAndClaim();
      await overlap(
        store,
        (held) => held.timers.releaseUntilEnded(claimed, job),
        () => endJob(store),
      );
      expect(await claimedIds()).toEqual([timer.id]);
    });

    it('are due if it ends in the middle of their release', async () => {
      const claimed = await setAndClaim();
      const release = timers.release.bind(timers);
      const spy = jest.spyOn(timers, 'release').mockImplementationOnce(async (...given) => {
        await endJob(store);
        expect(await claim()).toEqual([]);
        await release(...given);
      });
      await timers.releaseUntilEnded(claimed, job);
      expect(spy).toHaveBeenCalled();
      spy.mockRestore();
      expect(await claimedIds()).toEqual([timer.id]);
    });
  });
});
