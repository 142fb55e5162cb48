import { Inbox } from '@world/os';
import { agentIdOf, Store } from '@world/store';
import { advanceUntil } from './hosted-os';
import { clock } from './test-os';

/** Adds to a test's OS the agents `ada` and `bob`, as functions that send a command, and a look into their inboxes. */
export async function withAgents(os, key?) {
  const as = (agent) => (command, options?) => os.run(command, { agent, key, ...options });
  const [ada, bob] = [as('ada'), as('bob')];
  await Promise.all([ada('help'), bob('help')]);
  const store = os.app.get(Store);
  const { id: accountId } = (await store.accounts.all()).at(-1);
  const idOf = (name) => agentIdOf(accountId, name);
  const messagesOf = async (name) => (await store.messages.list(idOf(name), 1000, 0)).reverse();

  return {
    os,
    ada,
    bob,
    store,
    idOf,
    messagesOf,
    inbox: os.app.get(Inbox),
    /** As an operator. */
    tell: (name, text) => os.app.get(Inbox).deliver({ accountId, agent: { id: idOf(name) }, text }),
    /** Lets the request's wait pass, and gives the id of the job that the command became. */
    async pending(running) {
      const { status, job } = (await clock.advanceUntil(running)).commands.at(-1);
      expect(status).toBe('pending');
      return job;
    },
    ended: (job) => advanceUntil(async () => expect((await store.jobs.find('id', job)).state).toBe('ended')),
    /** Sets the date forward, and waits until every timer that is then due has run. */
    async pass(ms) {
      clock.jump(ms);
      await advanceUntil(async () => {
        const timers = await store.db.selectFrom('timers').selectAll().execute();
        expect(timers.filter(({ claim, due_at }) => claim || (due_at ?? Infinity) <= Date.now())).toEqual([]);
      });
    },
  };
}
