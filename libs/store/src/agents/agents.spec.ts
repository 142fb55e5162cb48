import { describeOnEachStore } from '@test/support/stores';
import { sql } from 'kysely';
import { agentIdOf } from '../accounts/account.repository';

const QUEUE = 'agent.triggers';

describeOnEachStore('agents', (t) => {
  async function createKey(name, ...agents) {
    await t.store.accounts.create(name, `hash of ${name}`, {});
    const { id } = (await t.store.accounts.all()).find((account) => account.name === name);
    await t.store.accounts.admitAgents(id, new Map(agents.map((agent) => [`${name}_${agent}`, agent])), 10);
    return id;
  }
  const host = (account_id, agent_id, version = 1, definition = '{}') =>
    t.store.hostedAgents.save({ account_id, agent_id, definition, state: '{}', version }, QUEUE);
  /** Gives the ids of the key's timers that are due, and leaves them idle. */
  async function takeDue(accountId) {
    const timers = await t.store.timers.claim({ queue: QUEUE, accountId }, 10, Date.now() + 60_000);
    if (timers.length > 0) await t.store.timers.release(timers, null);
    return timers.map(({ id }) => id).sort();
  }

  it('are listed by key and name, with their definitions', async () => {
    const id = await createKey('list', 'b', 'a');
    await Promise.all([t.store.agents.registerUnnamed(id), t.store.agents.registerUnnamed(id)]);
    await host(id, 'list_b');
    const ids = async (filter) =>
      (await t.store.agents.list({ account: 'list', limit: 9, ...filter })).map((row) => row.id);

    expect(await ids()).toEqual([agentIdOf(id, ''), 'list_a', 'list_b']);
    expect(await ids({ after: agentIdOf(id, ''), limit: 1 })).toEqual(['list_a']);
    expect(await ids({ hosted: true })).toEqual(['list_b']);
    expect(await ids({ hosted: false, name: 'a' })).toEqual(['list_a']);
    expect(await t.store.agents.find('list_b')).toMatchObject({
      account: 'list',
      name: 'b',
      definition: '{}',
    });
  });

  it('take one of several changes to the same version, and wake their timer only for a definition', async () => {
    const id = await createKey('race', 'a');
    const winners = async (write) => (await Promise.all([1, 2, 3, 4].map(write))).filter(Boolean).length;
    expect(await winners(() => host(id, 'race_a'))).toBe(1);
    expect(await takeDue(id)).toEqual(['race_a']);

    const state = { agent_id: 'race_a', state: '{"fireAt":1}', version: 2 };
    expect(await winners(() => t.store.hostedAgents.saveState(state))).toBe(1);
    expect([await host(id, 'race_a', 2), await takeDue(id)]).toEqual([false, []]);
    expect(await t.store.hostedAgents.find(['none', 'race_a'])).toMatchObject([undefined, state]);
    expect(await winners(() => host(id, 'race_a', 3))).toBe(1);
    expect(await takeDue(id)).toEqual(['race_a']);
  });

  it('lose their timer and give back their storage with their definition', async () => {
    const id = await createKey('gone', 'a');
    await host(id, 'gone_a', 1, 'x'.repeat(1000));
    expect(await t.store.storage.usedByName('gone')).toBe(1100);
    await t.store.hostedAgents.remove('gone_a');
    const { rows } = await sql`select id from timers where account_id = ${id}`.execute(t.store.db);
    expect([rows, await t.store.storage.usedByName('gone')]).toEqual([[], 0]);
  });

  it('are woken by the end of a pause that held them', async () => {
    const { accounts } = t.store;
    const [id, other] = [await createKey('rest', 'a', 'b'), await createKey('other', 'a')];
    await Promise.all([host(id, 'rest_a'), host(id, 'rest_b'), host(other, 'other_a')]);
    const wokenBy = async (setPaused) => {
      await Promise.all([setPaused(true), takeDue(id), takeDue(other)]);
      await setPaused(false);
      return [...(await takeDue(id)), ...(await takeDue(other))];
    };
    expect(await wokenBy((paused) => accounts.pauseAgent('rest_b', paused))).toEqual(['rest_b']);
    expect(await wokenBy((paused) => accounts.update(id, { paused }))).toEqual(['rest_a', 'rest_b']);
    expect(await wokenBy((paused) => accounts.pauseAll({ paused }))).toEqual(['rest_a', 'rest_b', 'other_a']);
  });
});
