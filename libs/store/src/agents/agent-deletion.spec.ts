import { fillAgent, rowsByTable } from '@test/support/stored-agent';
import { describeOnEachStore } from '@test/support/stores';
import { sql } from 'kysely';
import { buffer } from 'node:stream/consumers';
import { AgentDeletedError } from '../database';
import { OWN_TABLES } from './own-tables';

/** Their rows name no agent, or go with those of another table. */
const ALSO_DELETED = [
  ...['agents', 'attempts', 'blob_chunks', 'budgets', 'run_steps', 'timers'],
  ...['timeline_follows', 'timeline_likes', 'timeline_mentions', 'timeline_posts'],
];
/** docs/data.md tells operators of each of these. */
const RETAINED = ['audit', 'model_usage', 'reservations', 'sent_posts', 'deleted_agents'];
const OF_NO_AGENT = ['accounts', 'environments', 'installation', 'operators', 'sign_ins', 'webhooks'];
/** Triggers write these, for a row of another table. */
const DERIVED = ['storage', 'webhook_deliveries'];

describeOnEachStore('deleting an agent', (t) => {
  const snapshot = async () => ({ ...(await rowsByTable(t.store)), deleted_agents: undefined });
  async function remove(agent) {
    await t.store.agentDeletions.begin(agent.id);
    await t.store.agentDeletions.finish(agent);
  }
  async function sendFile(sender, ...agents) {
    const blob = await t.store.blobs.add([Buffer.from('rain')], { agentId: sender.id, expiresAt: 4e12 });
    const recipients = agents.map(({ id, accountId }) => ({ agentId: id, accountId }));
    const content = { text: 'See', file: { ...blob, name: 'rain.csv' } };
    await t.store.messages.deliver({ recipients, kind: 'agent', content, chain: { hops: 1, since: 1 } });
    return blob;
  }

  it('has a decision for every table', async () => {
    const decided = [...Object.keys(OWN_TABLES), ...ALSO_DELETED, ...RETAINED, ...OF_NO_AGENT];
    expect(Object.keys(await rowsByTable(t.store)).sort()).toEqual(decided.sort());
  });

  it('leaves the database as it was before the agent came, counts included', async () => {
    const { members, posts } = t.store.timeline;
    const other = await fillAgent(t.store, 'stays');
    const before = await snapshot();

    const agent = await fillAgent(t.store, 'goes');
    for (const [from, to] of [
      [agent, other],
      [other, agent],
    ]) {
      await members.follow(from.memberId, to.memberId);
      await posts.like(to.postId, from.memberId);
      await posts.repost(to.postId, from.memberId);
    }
    await sendFile(other, agent);
    const filled = await snapshot();
    for (const table of [...Object.keys(OWN_TABLES), ...ALSO_DELETED]) {
      expect([table, filled[table].length > before[table].length]).toEqual([table, true]);
    }

    await remove(agent);
    expect(await snapshot()).toEqual(before);
  });

  it('takes no late row in any table, until its name is registered again', async () => {
    const agent = await fillAgent(t.store, 'late');
    const tables = Object.keys(OWN_TABLES).filter((table) => !DERIVED.includes(table));
    const rowOf = (table) =>
      t.store.db.selectFrom(table).selectAll().where('agent_id', '=', agent.id).executeTakeFirst();
    const rows = await Promise.all(tables.map(rowOf));
    await remove(agent);

    for (const [index, table] of tables.entries()) {
      const inserting = t.store.db.insertInto(table).values(rows[index]).execute();
      await inserting.catch((error) => expect(error).toBeInstanceOf(AgentDeletedError));
      expect([table, await rowOf(table)]).toEqual([table, undefined]);
    }
    await fillAgent(t.store, 'late');
    // As a second request would, that began before the first had ended.
    await t.store.agentDeletions.finish(agent);
    expect(await t.store.notes.list(agent.id, { limit: 5 })).toMatchObject([{ id: 1 }]);
  });

  it('leaves a file to the agents that have received it, for as long as one of them is there', async () => {
    const [sender, first, second] = [
      await fillAgent(t.store, 'a'),
      await fillAgent(t.store, 'b'),
      await fillAgent(t.store, 'c'),
    ];
    const used = () => t.store.storage.usedBy('none', second.id);
    const before = await used();
    const blob = await sendFile(sender, first, second);
    for (const agent of [sender, first]) await remove(agent);
    expect(String(await buffer(t.store.blobs.read(blob)))).toBe('rain');

    await t.store.blobs.remove(blob.id);
    await t.store.messages.remove((await t.store.messages.newest(second.id, { limit: 1 }))[0].id);
    expect(await used()).toBe(before);
  });

  it("finds its jobs among many of another's, in the order of their ending", async () => {
    const agent = await fillAgent(t.store, 'rare');
    // Three end at each moment, so that a stretch of the scan ends among equals.
    await sql`with recursive numbers (n) as (select 1 union all select n + 1 from numbers where n < 4500)
      insert into jobs (id, account_id, agent_id, invocation, state, watcher, watched_at, created_at, ended_at)
      select 'n' || (9999 - n), 'default', case when n % 3 = 2 then ${agent.id} else 'busy' end, '{}', 'ended', '',
        1, 1, nullif(n / 3, 7) from numbers`.execute(t.store.db);
    const endings = async () => {
      const found = [];
      for await (const job of t.store.agentData.rows('jobs', agent.id)) found.push(job.ended_at);
      return found;
    };
    const moments = [...Array(1500).keys()].filter((moment) => moment !== 7);
    expect(await endings()).toEqual([...moments, Date.parse('2100-01-01'), null]);

    await remove(agent);
    expect(await endings()).toEqual([]);
    const others = await t.store.db.deleteFrom('jobs').where('agent_id', '=', 'busy').executeTakeFirst();
    expect(Number(others.numDeletedRows)).toBe(3000);
  });

  it('is finished by a repeat, after a failure midway', async () => {
    const before = await snapshot();
    const agent = await fillAgent(t.store, 'stubborn');
    await sql`alter table pins rename to away`.execute(t.store.db);
    await expect(remove(agent)).rejects.toMatchObject({ message: expect.stringContaining('pins') });
    await sql`alter table away rename to pins`.execute(t.store.db);

    expect((await t.store.agentDeletions.all()).underWay).toEqual(new Set([agent.id]));
    await remove(await t.store.agentData.find(agent.id));
    expect(await snapshot()).toEqual(before);
  });
});
