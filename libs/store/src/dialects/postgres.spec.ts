import { startPostgres } from '@test/support/postgres';
import { describeWith } from '@test/support/tools';
import { sql } from 'kysely';
import { Client } from 'pg';
import { DatabaseUnavailableError } from '../database';
import { Store } from '../store';

const BUDGET = [{ pattern: '*', count: 1000, periodMs: 3_600_000 }];

describeWith('postgres')('PostgreSQL, shared between processes and keys', () => {
  let server, store;
  beforeAll(async () => {
    server = await startPostgres();
    store = await Store.open({ databaseUrl: server.url });
  });
  afterAll(async () => {
    await store.close();
    await server.close();
  });

  it('opens no transaction, which a frozen process would leave open', async () => {
    const query = jest.spyOn(Client.prototype, 'query');
    const audit = {
      at: 1,
      account: '',
      agent: '',
      typed: '',
      ran: '',
      environment: '',
      action: '',
      status: '',
    };
    const row = { ...audit, duration_ms: 0, tokens: 0, job: null };
    await store.budgets.spend('key', BUDGET);
    await store.accounts.admitAgents('default', new Map([['id', 'name']]), 10);
    await store.notes.create('id', 'text');
    await store.audit.add([row]);
    await store.jobs.change({ id: 'job' }, ['running'], { state: 'ended' }, row);
    await store.timeline.members.join('former', 'handle');
    const { id } = await store.timeline.members.join('id', 'handle');
    await store.timeline.posts.add({ authorId: id, text: 'text', mentions: ['handle'] });

    const verbs = new Set(query.mock.calls.map(([text]) => /\w+/.exec(text)[0]));
    query.mockRestore();
    expect([...verbs].sort()).toEqual(['insert', 'select', 'update', 'with']);
  });

  it("has the server's own time limits on every connection", async () => {
    const { rows } = await sql`select name, setting from pg_settings where source = 'session'`.execute(
      store.db,
    );
    expect(Object.fromEntries(rows.map(({ name, setting }) => [name, setting]))).toEqual({
      statement_timeout: '8000',
      lock_timeout: '3000',
      idle_in_transaction_session_timeout: '3000',
    });
  });

  it('serves other keys while every query of one waits for a lock, and ends that wait', async () => {
    await store.budgets.spend('stuck', BUDGET);
    const holder = new Client(server.url);
    await holder.connect();
    await holder.query(`begin; select * from budgets where account_id = 'stuck' for update`);

    const spend = (key) => store.onBehalfOf(key, () => store.budgets.spend(key, BUDGET));
    const stuck = Array.from({ length: 30 }, () => spend('stuck').catch((error) => error));
    expect(await Promise.race([spend('other').then(() => 'served'), ...stuck])).toBe('served');
    expect(await Promise.race(stuck)).toBeInstanceOf(DatabaseUnavailableError);
    await holder.end();
    await Promise.all(stuck);
  });
});
