import { Child } from '@test/support/child';
import { describeOnEachStore } from '@test/support/stores';
import { ROOT } from '@test/support/world';
import { sql } from 'kysely';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { Store } from './store';

const HOUR = 3_600_000;
const times = (count, act) => Promise.all(Array.from({ length: count }, (_, index) => act(index)));

describeOnEachStore('the store', (t) => {
  const auditRow = (fields) => ({
    at: Date.now(),
    account: 'a',
    agent: '',
    typed: '',
    ran: '',
    environment: 'exo',
    action: 'notes',
    status: 'ok',
    duration_ms: 1,
    tokens: 0,
    job: null,
    ...fields,
  });
  async function openJob(fields = {}) {
    const row = {
      id: randomUUID(),
      account_id: 'a',
      agent_id: 'agent',
      invocation: '{}',
      state: 'queued',
      watcher: 'w',
      watched_at: 1,
      created_at: 1,
      ...fields,
    };
    return (await t.store.jobs.insert(row)) && row.id;
  }
  const end = (id, more) =>
    t.store.jobs.end(id, { from: ['queued', 'running'], state: 'ended', outcome: '{}', frees: [], ...more });

  it('is migrated once when several processes start at once', async () => {
    const location = {
      dataDir: join(t.location.dataDir, 'fresh'),
      databaseUrl: t.location.databaseUrl?.replace(/postgres$/, 'fresh'),
    };
    if (location.databaseUrl) await sql`create database fresh`.execute(t.store.db);
    const script = `const { Store } = require(${JSON.stringify(join(ROOT, 'dist/libs/store/src'))});
      console.error('loaded');
      process.stdin.once('data', () => Store.open(${JSON.stringify(location)}).then((store) => { console.log(store.installationId); process.exit(); }));`;
    const children = Array.from({ length: 4 }, () => new Child(process.execPath, ['-e', script]));
    await Promise.all(children.map((child) => child.waitFor(/loaded/)));
    for (const child of children) child.process.stdin.write('go');

    const results = await Promise.all(children.map(({ exited }) => exited));
    expect(results).toEqual(
      Array(4).fill({ code: 0, signal: null, stdout: results[0].stdout, stderr: 'loaded\n' }),
    );
    expect(results[0].stdout.trim()).not.toBe(t.store.installationId);
  });

  it('can be opened twice at once in one process', async () => {
    const stores = await times(2, () => Store.open(t.location));
    await Promise.all(stores.map((store) => store.close()));
    expect(stores.map(({ installationId }) => installationId)).toEqual(Array(2).fill(t.store.installationId));
  });

  it('refuses a schema of a later release', async () => {
    await sql`insert into kysely_migration values ('9999-future', '9999')`.execute(t.store.db);
    await expect(Store.open(t.location)).rejects.toThrow(/later release/);
    await sql`delete from kysely_migration where name = '9999-future'`.execute(t.store.db);
  });

  it('gives a claim to one caller, and a slot to one job', async () => {
    const id = await openJob();
    expect((await times(10, () => t.store.jobs.move(id, 'queued', 'running'))).filter(Boolean)).toHaveLength(
      1,
    );
    expect((await times(10, () => openJob({ request_slot: 'slot' }))).filter(Boolean)).toHaveLength(1);
  });

  it('ends and audits a job once, and gives its notice to one caller', async () => {
    const id = await openJob({ agent_id: 'told' });
    await t.store.notices.owe(id);
    expect(await t.store.notices.agentsDue(['told'])).toEqual(new Set());
    await times(5, () => end(id, { audit: auditRow({ account: 'ender' }) }));
    expect(await t.store.audit.list({ account: 'ender', limit: 10 })).toHaveLength(1);
    expect(await t.store.notices.agentsDue(['told', 'other'])).toEqual(new Set(['told']));
    expect((await times(5, () => t.store.notices.take('told'))).flat()).toMatchObject([{ id }]);
  });

  it('prunes only jobs that have ended', async () => {
    const [open, ended] = [await openJob(), await openJob()];
    await end(ended);
    await t.store.jobs.prune(Date.now() + 1);
    expect([(await t.store.jobs.find('id', open))?.id, await t.store.jobs.find('id', ended)]).toEqual([
      open,
      undefined,
    ]);
  });

  it('joins an attempt until it expires', async () => {
    const attempt = (id, expires_at) => ({ request_key: 'k', id, fingerprint: 'f', expires_at });
    await t.store.attempts.replace(attempt('expired', Date.now() - 1));
    expect((await t.store.attempts.joinOrBegin(attempt('first', Date.now() + HOUR))).id).toBe('first');
    expect((await t.store.attempts.joinOrBegin(attempt('second', Date.now() + HOUR))).id).toBe('first');
  });

  it('spends budgets exactly, all or none, and afresh in the next period', async () => {
    const [narrow, wide] = [
      { pattern: 'post', count: 3, periodMs: HOUR },
      { pattern: '*', count: 4, periodMs: 24 * HOUR },
    ];
    const spend = (budgets, now = 1000) => t.store.budgets.spend('spender', budgets, now);
    const denials = (await times(20, (index) => spend(index % 2 ? [narrow, wide] : [wide, narrow]))).filter(
      Boolean,
    );
    expect(denials).toEqual(Array(17).fill({ budget: narrow, freeAt: 1000 + HOUR }));
    expect(await spend([narrow, wide], 1000 + HOUR)).toBeUndefined();
    expect(await spend([wide], 1000 + HOUR)).toMatchObject({ budget: wide });
    await t.store.budgets.refund('spender', [wide], 1000);
    expect(await spend([wide], 1000 + HOUR)).toBeUndefined();
  });

  it('admits agents up to the cap, and known ones past it', async () => {
    const admit = (name) => t.store.accounts.admitAgents('default', new Map([[name, name]]), 3);
    const admitted = (await times(10, (index) => admit(`agent${index}`))).flatMap((ids) => [...ids]);
    expect(admitted).toHaveLength(3);
    expect(await admit(admitted[0])).toEqual(new Set([admitted[0]]));
  });

  it('keeps any text in audit rows and variables, and prunes audit rows by age', async () => {
    await t.store.audit.add(
      Array.from({ length: 250 }, (_, at) => auditRow({ at, account: 'many', typed: "it's\0'); --" })),
    );
    await t.store.audit.prune(200);
    const rows = await t.store.audit.list({ account: 'many', after: 0, limit: 1000 });
    expect([rows.length, rows[0].at, rows[0].typed]).toEqual([50, 200, "it's␀'); --"]);

    await t.store.variables.set('agent', 'ODD', '\0\ud800🌊');
    expect(await t.store.variables.all('agent')).toEqual(new Map([['ODD', '\0\ud800🌊']]));
  });
});
