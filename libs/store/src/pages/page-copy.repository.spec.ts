import { describeOnEachStore } from '@test/support/stores';

const LIMITS = { keptMs: 60_000, bytesPerKey: 10, copiesPerKey: 3 };
const agentOf = (account, id = 'ada') => ({ id: `${account} ${id}`, account });

describeOnEachStore('page copies', (context) => {
  const put = (agent, name, text, keptMs = LIMITS.keptMs) =>
    context.store.pageCopies.put(agent, name, Buffer.from(text), { ...LIMITS, keptMs });
  const find = (agent, ...names) =>
    Promise.all(names.map(async (name) => (await context.store.pageCopies.find(agent, name))?.toString()));

  it("keeps each agent's latest copy, apart from its key's storage", async () => {
    const ada = agentOf('own');
    await put(ada, 'a', 'old');
    await put(ada, 'a', 'new\0');
    expect(await find(ada, 'a')).toEqual(['new\0']);
    expect(await find(agentOf('own', 'bob'), 'a')).toEqual([undefined]);
    expect(await context.store.storage.usedBy('own', ada.id)).toBe(0);
  });

  it("lets a key's oldest copies go at either limit, and no other key's", async () => {
    const [greedy, modest] = [agentOf('greedy'), agentOf('modest')];
    await put(modest, 'a', '1', 10_000);
    for (const [index, name] of [...'abcd'].entries()) await put(greedy, name, '1', 20_000 + index * 10_000);
    expect(await find(greedy, ...'abcd')).toEqual([undefined, '1', '1', '1']);
    await put(greedy, 'e', '123456789');
    expect(await find(greedy, ...'cde')).toEqual([undefined, '1', '123456789']);
    expect(await find(modest, 'a')).toEqual(['1']);
  });

  it('hides an expired copy at once, and prunes only those', async () => {
    const [agent, { db, pageCopies }] = [agentOf('late'), context.store];
    await put(agent, 'gone', '1', -1);
    await put(agent, 'kept', '2');
    expect(await find(agent, 'gone', 'kept')).toEqual([undefined, '2']);
    expect(await pageCopies.prune()).toBe(false);
    expect(
      await db.selectFrom('page_copies').select('id').where('account', '=', 'late').execute(),
    ).toHaveLength(1);
  });

  it('removes copies with their hosted agent, and with their key', async () => {
    const { accounts, db } = context.store;
    await accounts.create('crew', 'hash', {});
    const { id } = (await accounts.all()).find(({ name }) => name === 'crew');
    const [ada, bob] = [agentOf('crew'), agentOf('crew', 'bob')];
    for (const agent of [ada, bob]) await put(agent, 'a', '1');
    const hosted = { agent_id: ada.id, account_id: id, definition: '{}', state: '{}', version: 1 };
    await db.insertInto('hosted_agents').values(hosted).execute();
    await db.deleteFrom('hosted_agents').execute();
    expect([await find(ada, 'a'), await find(bob, 'a')]).toEqual([[undefined], ['1']]);
    await accounts.remove(id);
    expect(await find(bob, 'a')).toEqual([undefined]);
  });
});
