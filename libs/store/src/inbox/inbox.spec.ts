import { describeOnEachStore } from '@test/support/stores';
import { CompiledQuery, sql } from 'kysely';
import { agentIdOf } from '../accounts/account.repository';
import { deliveryOfWritten, markOfWritten, waitsTimerOfWritten } from './delivery';

const jobRow = (id, agent_id, state) => ({
  id,
  agent_id,
  state,
  account_id: 'default',
  invocation: '{}',
  watcher: '',
  watched_at: 1,
  created_at: 1,
});

describeOnEachStore('the inbox', (context) => {
  const to = (agentId) => [{ accountId: 'default', agentId }];
  const send = (agentId, text, more = {}) =>
    context.store.messages.deliver({
      recipients: to(agentId),
      kind: 'agent',
      content: { text },
      chain: 'ends',
      ...more,
    });
  const timersOf = (agentId) =>
    context.store.db
      .selectFrom('timers')
      .selectAll()
      .where('id', 'like', `%${agentId}`)
      .orderBy('id')
      .execute();

  it('keeps any text, counts it as storage, and wakes the agent and its waits in the same statement', async () => {
    const { messages, timers, storage } = context.store;
    await timers.set({ id: 'ada', queue: 'agent.triggers', accountId: 'default' }, Date.now() + 60_000);
    await send('ada', 'nul \0 and half \ud83d', { chain: { hops: 1, since: 1 } });

    expect(await messages.oldest('ada', ['new'], 5)).toMatchObject([{ text: 'nul \0 and half \ud83d' }]);
    expect(await storage.usedBy('default', 'ada')).toBeGreaterThan(100);
    expect((await timersOf('ada')).map(({ queue, due_at }) => [queue, due_at <= Date.now()])).toEqual([
      ['agent.triggers', true],
      ['inbox.waits', true],
    ]);

    await messages.prune(Date.now() + 1);
    expect(await storage.usedBy('default', 'ada')).toBe(0);
  });

  it("delivers a plan's turn once, however often it is run", async () => {
    const { plans, messages } = context.store;
    const plan = {
      id: 'w1',
      account_id: 'default',
      agent_id: 'bea',
      content: '{}',
      due_at: 5,
      seen: null,
      failures: 0,
    };
    const report = { recipients: to('bea'), kind: 'change', content: { text: 'new' }, chain: 'ends' };
    await plans.add(plan, 'inbox.watches');
    await Promise.all(
      [1, 2, 3].map(() => plans.advance(plan, { due_at: 9, failures: 0, seen: '1' }, report)),
    );
    await Promise.all(
      [5, 9, 9].map((due_at) => plans.finish({ id: 'w1', due_at }, { ...report, kind: 'stopped' })),
    );
    expect(await messages.list('bea', 9, 0)).toMatchObject([
      { kind: 'stopped' },
      { kind: 'change', sourceId: 'w1' },
    ]);

    await plans.add({ ...plan, id: 'w2' }, 'inbox.watches');
    expect([await plans.cancel('cid', 'w2'), await plans.cancel('bea', 'w2')]).toEqual([false, true]);
    expect(await timersOf('w2')).toEqual([]);
  });

  it('writes an answer and takes a message only together with the end of a job', async () => {
    const { jobs, suspendedJobs, messages, notices } = context.store;
    await jobs.insert(jobRow('j1', 'cid', 'running'));
    const suspension = { state: 'suspended', awaits: 'answer', expires_at: 99 };
    await jobs.change({ id: 'j1' }, ['running'], suspension, undefined, [
      waitsTimerOfWritten(to('cid')[0], 99),
    ]);
    expect(await timersOf('cid')).toMatchObject([{ due_at: 99 }]);
    expect(await suspendedJobs.questions({ limit: 5 })).toMatchObject([{ id: 'j1' }]);
    expect(await suspendedJobs.questions({ limit: 5, after: 'j1' })).toEqual([]);
    await send('cid', 'hi');
    expect((await notices.agentsDue(['cid', 'dan'])).messages).toEqual(new Set(['cid']));

    const [{ id }] = await messages.list('cid', 1, 0);
    const answer = deliveryOfWritten({
      recipients: to('cid'),
      kind: 'answer',
      content: { text: 'yes' },
      chain: 'ends',
      isTaken: true,
    });
    const end = (alongside) =>
      jobs.change({ id: 'j1' }, ['suspended'], { state: 'ended' }, undefined, alongside);
    await Promise.all([end(answer), end(answer)]);
    await end([markOfWritten([id], 'taken')]);
    expect((await messages.list('cid', 9, 0)).map(({ state }) => state)).toEqual(['taken', 'new']);
    await messages.markHeldBy({ id: 'j1', agentId: 'cid' }, 'read');
    expect((await messages.list('cid', 9, 0)).map(({ state }) => state)).toEqual(['new', 'read']);
    await messages.markHeldBy({ id: 'j1', agentId: 'cid' }, 'new');
    expect((await messages.list('cid', 9, 0)).map(({ state }) => state)).toEqual(['new', 'new']);
  });

  it('delivers the mentions of agents who post to each other at the same time', async () => {
    const { accounts, timeline, messages } = context.store;
    const ids = ['eve', 'fay'].map((name) => agentIdOf('default', name));
    await accounts.admitAgents(
      'default',
      new Map([
        [ids[0], 'eve'],
        [ids[1], 'fay'],
      ]),
      9,
    );
    const handles = ['default/eve', 'default/fay'];
    const post = async (index) => {
      const author = await timeline.members.join(ids[index], handles[index]);
      const delivery = await timeline.mentions.deliveryOf({ ...author, agentId: ids[index] }, 'hi', handles);
      return timeline.posts.add({ authorId: author.id, text: 'hi', mentions: handles, delivery });
    };
    const posts = await Promise.all(Array.from({ length: 40 }, (_, count) => post(count % 2)));
    const sources = (await messages.list(ids[1], 99, 0)).map(({ sourceId }) => sourceId);
    expect(sources.sort()).toEqual(
      posts
        .filter((_, count) => count % 2 === 0)
        .map(String)
        .sort(),
    );
    await messages.removeUnreadMentions(ids[1]);
    expect([...(await messages.count(ids)).keys()]).toEqual([ids[0]]);
  });

  it('finds active and held jobs without reading the suspended ones', async () => {
    const { db, dialect, jobs } = context.store;
    const rows = Array.from({ length: 2000 }, (_, index) => jobRow(`s${index}`, `a${index}`, 'suspended'));
    await db.insertInto('jobs').values(rows).execute();
    if (dialect === 'postgres') await sql`analyze jobs`.execute(db);
    const execute = jest.spyOn(db.getExecutor(), 'executeQuery');
    await Promise.all([jobs.underWay(Date.now()), jobs.held(10), jobs.countHeld('default')]);
    const queries = execute.mock.calls.map(([query]) => query);
    execute.mockRestore();

    expect(queries).toHaveLength(3);
    for (const { sql: text, parameters } of queries) {
      const explain = `explain ${dialect === 'sqlite' ? 'query plan' : ''} ${text}`;
      const { rows: plan } = await db.executeQuery(CompiledQuery.raw(explain, [...parameters]));
      expect(JSON.stringify(plan)).toContain('jobs_active');
    }
  });
});
