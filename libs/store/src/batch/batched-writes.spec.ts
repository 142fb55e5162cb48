import { describeOnEachStore } from '@test/support/stores';
import { randomUUID } from 'node:crypto';
import { Client } from 'pg';
import { AgentDeletedError } from '../database';

const AUDIT = { account: 'key', ran: '', environment: '', action: '', duration_ms: 1, tokens: 0 };
/** Each would be misread if it were put into an array or into JSON as it is. */
const TEXTS = ['', 'NULL', 'null', '12', '{"a": [1]}', 'a,"b"\\', "it's", ' é\n😀 '];

describeOnEachStore('writes that share a statement', (t) => {
  const open = (id, fields) =>
    t.store.jobs.insert({
      ...{ id, account_id: 'key', agent_id: id, invocation: '{}', state: 'running' },
      ...{ watcher: '', watched_at: 1, created_at: Date.now(), ...fields },
    });
  const end = (id, text = '', status = 'ok') => {
    const audit = { ...AUDIT, at: Date.now(), agent: id, typed: text, status, job: id };
    return t.store.jobs.change({ id }, ['running'], { state: 'ended', outcome: text }, audit);
  };
  const auditOf = (id) => t.store.audit.list({ job: id, limit: 10 });
  const newIds = (length) => Array.from({ length }, () => randomUUID());

  it('gives each job its own text and its own audit row', async () => {
    const ids = newIds(TEXTS.length);
    await Promise.all(ids.map((id, index) => open(id, { invocation: TEXTS[index] })));
    await Promise.all(ids.map((id, index) => end(id, TEXTS[index])));
    for (const [index, text] of TEXTS.entries()) {
      expect(await t.store.jobs.find('id', ids[index])).toMatchObject({ invocation: text, outcome: text });
      expect(await auditOf(ids[index])).toMatchObject([{ typed: text, agent: ids[index] }]);
    }
  });

  it('lets in one of two jobs with the same slot or id', async () => {
    const [a, b, c, request_slot] = newIds(4);
    const entered = await Promise.all([
      open(a, { request_slot }),
      open(b, { request_slot }),
      open(c),
      open(c),
    ]);
    expect([entered.slice(0, 2).sort(), entered.slice(2).sort()]).toEqual(Array(2).fill([false, true]));
  });

  it('ends and audits only the jobs whose state allows it, and each once', async () => {
    const [running, held, absent] = newIds(3);
    await Promise.all([open(running), open(held, { state: 'held' })]);
    const [first, again, ...others] = await Promise.all(
      [running, running, held, absent].map((id) => end(id)),
    );
    expect([first !== again, ...others]).toEqual([true, false, false]);
    expect(await Promise.all([running, held, absent].map(auditOf))).toEqual([[expect.anything()], [], []]);
  });

  it('names the operator only for the cancelled job that failed', async () => {
    const [failed, succeeded, untouched] = newIds(3);
    await Promise.all([failed, succeeded, untouched].map((id) => open(id)));
    for (const id of [failed, succeeded]) await t.store.jobs.markCancelled(id, 'on-call', []);
    await Promise.all([end(failed, 'x', 'error'), end(succeeded, 'x'), end(untouched, 'x', 'error')]);
    const rows = await Promise.all([failed, succeeded, untouched].map(auditOf));
    expect(rows.map(([{ operator }]) => operator)).toEqual(['on-call', null, null]);
  });

  it("numbers each agent's notes in the order that they were made", async () => {
    const [a, b] = newIds(2);
    await t.store.notes.create(a, 'first');
    const numbers = await Promise.all(
      [a, b, a, b, a].map((id, index) => t.store.notes.create(id, `${index}`)),
    );
    expect(numbers).toEqual([2, 1, 3, 2, 4]);
    expect(await t.store.notes.get(b, 2)).toMatchObject({ text: '3' });
  });

  it('refuses only the write of an agent that is being deleted', async () => {
    const [kept, deleted] = newIds(2);
    await t.store.db
      .insertInto('deleted_agents')
      .values({ agent_id: deleted, is_named: 1, is_done: 0 })
      .execute();
    const results = await Promise.all([kept, deleted].map((id) => open(id).catch((error) => error)));
    expect(results).toEqual([true, expect.any(AgentDeletedError)]);
  });

  it("does not keep the others waiting for one agent's lock", async () => {
    const [free, locked] = newIds(2);
    await Promise.all([open(free), open(locked)]);
    // SQLite has no locks on rows.
    const holder = t.location.databaseUrl && new Client(t.location.databaseUrl);
    await holder?.connect();
    await holder?.query(`begin; select from storage where agent_id = '${locked}' for update`);

    const waiting = end(locked);
    expect(await end(free)).toBe(true);
    await holder?.end();
    expect(await waiting).toBe(true);
    expect(await Promise.all([free, locked].map(auditOf))).toEqual(Array(2).fill([expect.anything()]));
  });
});
