import { describeOnEachStore } from '@test/support/stores';
import { agentIdOf } from '../accounts/account.repository';

describeOnEachStore("the operator's lists", (t) => {
  async function createKey(name, ...agents) {
    await t.store.accounts.create(name, `hash of ${name}`, {});
    const { id } = (await t.store.accounts.all()).find((account) => account.name === name);
    await t.store.accounts.admitAgents(id, new Map(agents.map((agent) => [agentIdOf(id, agent), agent])), 99);
    return id;
  }

  it('find agents by any part of a name, in either case and with no wildcards', async () => {
    const signs = [..."%_*?[]^$.\\(){}|+-!'"].map((sign) => `x${sign}y`);
    await createKey('search', 'Ölprüfer', 'СКАУТ', 'Straße', 'xzy', ...signs);
    const find = async (search) =>
      (await t.store.agents.list({ account: 'search', search, limit: 99 })).map(({ name }) => name);

    expect([await find('öLPRÜ'), await find('кау'), await find('Aß')]).toEqual([
      ['Ölprüfer'],
      ['СКАУТ'],
      ['Straße'],
    ]);
    for (const name of signs) expect(await find(name.toUpperCase())).toEqual([name]);
    expect(await find('[a-z]')).toEqual([]);
    expect(await find('')).toHaveLength(signs.length + 4);
  });

  it('page through agents from one key into the next', async () => {
    await createKey('q', 'page a', 'page z');
    await createKey('p', 'page b', 'page c', 'page d');
    const pages = [];
    for (
      let after, rows;
      (rows = await t.store.agents.list({ search: 'page', after, limit: 2 })).length > 0;
    ) {
      pages.push(rows.map(({ account, name }) => account + name.at(-1)));
      after = rows.at(-1).id;
    }
    expect(pages).toEqual([['pb', 'pc'], ['pd', 'qa'], ['qz']]);
  });

  it('merge and count runs by status', async () => {
    const statuses = ['waiting', 'stopped', 'completed', 'waiting', 'stopped', 'queued'];
    for (const [at, status] of statuses.entries()) {
      const owner = { account_id: at === 0 ? 'other' : 'key', agent_id: `agent${at % 2}`, origin: 'client' };
      const rest = { brief: '{}', state: '{}', version: 0, input_tokens: 0, output_tokens: 0 };
      const times = { created_at: at, ended_at: ['stopped', 'completed'].includes(status) ? at : null };
      await t.store.runs.insert({ id: `run${at}`, status, ...owner, ...rest, ...times }, 'agent.runs');
    }
    const list = async (filter) =>
      (await t.store.runs.list({ statuses: ['waiting', 'stopped'], limit: 3, ...filter })).map(
        (run) => run.created_at,
      );

    expect([await list(), await list({ after: 'run1' })]).toEqual([[4, 3, 1], [0]]);
    expect(await list({ accountId: 'other' })).toEqual([0]);
    expect(await list({ accountId: 'key', agentIds: ['agent0'] })).toEqual([4]);
    const open = { approvals: 0, questions: 0, queued: 1, running: 0, waiting: 2, paused: 0 };
    expect(await t.store.overview.openWork()).toEqual(open);
    expect((await t.store.overview.failuresSince(2)).stoppedRuns).toBe(1);
  });

  it("count commands that failed since a time, and not operators' changes", async () => {
    const texts = { account: 'key', agent: '', typed: 'look', ran: '', action: 'look', job: null };
    const rowOf = (at, status, environment = 'lab') => ({
      ...texts,
      at,
      status,
      environment,
      duration_ms: 0,
      tokens: 0,
    });
    await t.store.audit.add([
      rowOf(10, 'error'),
      rowOf(9, 'error'),
      rowOf(11, 'unknown'),
      rowOf(11, 'ok'),
      { ...rowOf(11, 'error', 'admin'), typed: '', operator: 'on-call' },
    ]);
    expect(await t.store.overview.failuresSince(10)).toMatchObject({ error: 1, unknown: 1 });
  });

  it("sum each key's storage", async () => {
    const id = await createKey('keeps', 'ann', 'bob');
    for (const name of ['ann', 'bob']) await t.store.notes.create(agentIdOf(id, name), 'A note');
    const bytes = await t.store.storage.usedByName('keeps');
    expect(bytes).toBeGreaterThan(0);
    expect((await t.store.storage.usedByEach()).get(id)).toBe(bytes);
  });

  it('page through the notes that match', async () => {
    for (const text of ['red', 'blue', 'red', 'red']) await t.store.notes.create('writer', text);
    const list = async (filter) =>
      (await t.store.notes.list('writer', { filter, before: 4, limit: 2 })).map(({ id }) => id);
    expect([await list(''), await list('red')]).toEqual([
      [3, 2],
      [3, 1],
    ]);
  });

  it("give each budget's open period", async () => {
    const budget = { pattern: 'lab *', count: 5, periodMs: 3_600_000 };
    const now = Date.now();
    await t.store.budgets.spend('open', [budget], now);
    await t.store.budgets.spend('over', [budget], now - budget.periodMs);
    const wanted = ['unused', 'open', 'over'].map((accountId) => ({ ...budget, accountId }));
    expect(await t.store.budgets.openPeriods(wanted)).toEqual([
      undefined,
      { used: 1, endsAt: now + budget.periodMs },
      undefined,
    ]);
  });

  it('rank usage, and keep apart the agents of different keys', async () => {
    const rowOf = (account, day, input_tokens, nano_usd) => {
      const owner = { account, account_id: account, agent: 'ann', agent_id: account };
      return { ...owner, day, model: 'm', calls: 1, input_tokens, output_tokens: 1, nano_usd };
    };
    const { usage } = t.store;
    await usage.add([
      rowOf('a', '2027-03-02', 5, 70),
      rowOf('b', '2027-03-02', 9, null),
      rowOf('b', '2027-03-01', 9, 30),
    ]);

    const a = { name: 'ann', account: 'a', calls: 1, nano_usd: 70 };
    const b = { name: 'ann', account: 'b', input_tokens: 18, nano_usd: null, priced_nano_usd: 30 };
    expect(await usage.largest({}, { by: 'agent', order: 'tokens', limit: 9 })).toMatchObject([b, a]);
    expect(await usage.largest({}, { by: 'account', order: 'usd', limit: 1 })).toMatchObject([{ name: 'a' }]);
    expect(await usage.byDay({})).toMatchObject([{ name: '2027-03-01' }, { calls: 2, priced_nano_usd: 70 }]);
  });
});
