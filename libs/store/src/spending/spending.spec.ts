import { randomUUID } from 'node:crypto';
import { describeOnEachStore } from '../../../../test/support/stores';
import { Store } from '../store';
import { spendPattern } from './reservation.repository';

const NOW = Date.parse('2027-03-01T09:00:00Z');
const DAY_MS = 86_400_000;
const capOf = (unit, count, agentId?) => ({
  pattern: spendPattern(unit, agentId),
  unit,
  agentId,
  count,
  periodMs: DAY_MS,
});

describeOnEachStore('spending', (context) => {
  let account;
  beforeEach(() => void (account = randomUUID()));

  /** A token costs a dollar, so that sums pass 32 bits. */
  const costOf = (tokens, agent = 'ann', others = {}) => ({
    day: '2027-03-01',
    account_id: account,
    account,
    agent_id: `${account} ${agent}`,
    agent,
    model: 'm',
    input_tokens: 1,
    output_tokens: tokens - 1,
    nano_usd: tokens * 1e9,
    ...others,
  });
  const statesOf = (caps, now = NOW) => context.store.reservations.states(account, caps, now - 8000, now);
  const reserve = async (caps, tokens, now = NOW) => {
    await statesOf(caps, now);
    return context.store.reservations.reserve(caps, costOf(tokens), now);
  };

  it('holds every cap exactly while many processes reserve and settle at once', async () => {
    const others = context.location.databaseUrl ? [1, 2, 3] : [];
    const opened = await Promise.all(others.map(() => Store.open(context.location)));
    const stores = [context.store, ...opened];
    const keyCaps = [capOf('tokens', 5000), capOf('usd', 3000e9)];
    const capsOf = (agent) => [
      ...keyCaps,
      capOf('tokens', agent === 'a0' ? 200 : 2000, `${account} ${agent}`),
    ];
    const spent = { a0: 0, a1: 0, a2: 0 };
    let [open, highest] = [0, 0];
    const total = () => spent.a0 + spent.a1 + spent.a2;

    const work = async (index) => {
      const [{ reservations }, agent] = [stores[index % stores.length], `a${index % 3}`];
      const caps = index % 2 ? capsOf(agent) : capsOf(agent).reverse();
      for (;;) {
        const states = await reservations.states(account, caps, 0, NOW);
        const size = ({ unit }) => (unit === 'usd' ? 100e9 : 100);
        if (states.some(({ cap, used, reserved }) => used - reserved + size(cap) > cap.count)) return;
        const reservation = await reservations.reserve(caps, costOf(100, agent), NOW);
        if (!reservation) continue;
        highest = Math.max(highest, total() + (open += 100));
        await reservations.renew([reservation.id], NOW);
        open -= 100;
        spent[agent] += 20;
        await reservations.settle(reservation, costOf(20, agent));
      }
    };
    await Promise.all(Array.from({ length: 40 }, (_, index) => work(index)));
    await Promise.all(opened.map((store) => store.close()));

    expect(highest).toBeLessThanOrEqual(3000);
    // Each stops at the first 20 after which another 100 do not fit.
    expect([total(), spent.a0]).toEqual([2920, 120]);
    expect(await statesOf(keyCaps)).toMatchObject([
      { used: 2920, reserved: 0 },
      { used: 2920e9, reserved: 0 },
    ]);
  }, 60_000);

  it('takes from every cap or from none', async () => {
    const caps = [capOf('tokens', 100), capOf('usd', 50e9)];
    expect(await reserve(caps, 51)).toBeUndefined();
    expect(await reserve(caps, 50)).toBeDefined();
    expect(await statesOf(caps)).toMatchObject([
      { used: 50, reserved: 50 },
      { used: 50e9, reserved: 50e9 },
    ]);
  });

  it('settles once, and gives nothing back to a later period', async () => {
    const [{ reservations }, caps] = [context.store, [capOf('tokens', 100)]];
    const [first, late] = [await reserve(caps, 50), await reserve(caps, 50)];
    expect(await reservations.settle(first, costOf(10))).toBe(true);
    expect(await reservations.settle(first, costOf(10))).toBe(false);
    expect(await statesOf(caps)).toMatchObject([{ used: 60, reserved: 50, endsAt: NOW + DAY_MS }]);

    await reserve(caps, 100, NOW + DAY_MS);
    expect(await reservations.settle(late, costOf(10))).toBe(true);
    expect(await statesOf(caps, NOW + DAY_MS)).toMatchObject([{ used: 100 }]);
  });

  it('keeps a reservation that nobody renews charged, and counts it once', async () => {
    const [{ reservations, usage }, caps] = [context.store, [capOf('tokens', 100)]];
    const lost = await reserve(caps, 70, NOW - 9000);
    expect(await statesOf(caps)).toMatchObject([{ used: 70, reserved: 0 }]);

    const sweeps = await Promise.all([1, 2, 3].map(() => reservations.settleAbandoned(NOW - 8000)));
    expect(sweeps.filter(Boolean)).toHaveLength(1);
    expect(await reservations.settle(lost, costOf(10))).toBe(false);
    expect(await statesOf(caps)).toMatchObject([{ used: 70 }]);
    expect(await usage.list({ account }, 10)).toMatchObject([{ ...costOf(70), calls: 1 }]);
  });

  it('sums usage by day, agent and model, and never takes a missing price for zero', async () => {
    const { usage } = context.store;
    const rows = [costOf(10), costOf(20, 'bob'), costOf(30, 'ann', { day: '2027-03-02' })];
    const add = (costs) => usage.add(costs.map((cost) => ({ ...cost, calls: 1 })));
    await Promise.all([add(rows), add(rows.toReversed())]);
    await add([costOf(5, 'bob', { nano_usd: null })]);

    const ann = { calls: 4, input_tokens: 4, output_tokens: 76, nano_usd: 80e9 };
    expect(await usage.total({ account, agent: 'ann' })).toEqual({ ...ann, priced_nano_usd: 80e9 });
    expect(await usage.total({ account, until: '2027-03-01' })).toMatchObject({ calls: 5, nano_usd: null });
    expect(await usage.total({ account, agent: '' })).toMatchObject({ calls: 0, nano_usd: 0 });
    await usage.prune('2027-03-02');
    expect(await usage.list({ account }, 10)).toMatchObject([{ day: '2027-03-02', calls: 2 }]);
  });

  it("keeps an agent's cap and pause, and a hard pause", async () => {
    const { accounts, caps } = context.store;
    await accounts.admitAgents('default', new Map([['id', 'ann']]), 10);
    expect(await caps.setForAgent('other', 'id', { usd: '1/d' })).toBe(false);
    expect(await caps.setForAgent('default', 'id', { usd: '5/d' })).toBe(true);
    expect(await caps.of(['default'], ['id', 'none'])).toEqual(new Map([['id', { usd: '5/d' }]]));
    expect(await caps.of([], [])).toEqual(new Map());
    expect(await accounts.all()).toMatchObject([{ hasCappedAgents: true, hardPaused: false }]);

    await accounts.pauseAgent('id', true);
    expect(await accounts.pausedAgents()).toEqual(new Set(['id']));
    for (const hardPaused of [false, true, false]) {
      await accounts.pauseAll({ paused: true, hardPaused });
      expect(await accounts.pauseOfAll()).toEqual({ paused: true, hardPaused });
    }
  });
});
