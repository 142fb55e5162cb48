import { describeOnEachStore } from '../../../../test/support/stores';

describeOnEachStore('the inbox', (context) => {
  const to = (agentId) => [{ accountId: 'default', agentId }];
  const send = (agentId, text, more = {}) =>
    context.store.messages.deliver({ recipients: to(agentId), kind: 'agent', content: { text }, ...more });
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
});
