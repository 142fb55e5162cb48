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
  const end = (id, audit) =>
    t.store.jobs.change(
      { id },
      ['queued', 'running'],
      { state: 'ended', outcome: '{}', ended_at: Date.now() },
      audit,
    );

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
    expect(
      (await times(10, () => t.store.jobs.change({ id }, ['queued'], { state: 'running' }))).filter(Boolean),
    ).toHaveLength(1);
    expect((await times(10, () => openJob({ request_slot: 'slot' }))).filter(Boolean)).toHaveLength(1);
  });

  it('ends and audits a job once, and gives its notice to one caller', async () => {
    const id = await openJob({ agent_id: 'told' });
    await t.store.notices.owe(id);
    expect((await t.store.notices.agentsDue(['told'])).jobs).toEqual(new Set());
    await times(5, () => end(id, auditRow({ account: 'ender' })));
    expect(await t.store.audit.list({ account: 'ender', limit: 10 })).toHaveLength(1);
    expect((await t.store.notices.agentsDue(['told', 'other'])).jobs).toEqual(new Set(['told']));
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

  it('does not let an attempt that arrived earlier displace a later one', async () => {
    const attempt = (id, inMs) => ({
      request_key: 'stalled',
      id,
      fingerprint: 'f',
      expires_at: Date.now() + inMs,
    });
    await t.store.attempts.replace(attempt('resend', HOUR));
    await t.store.attempts.replace(attempt('original', HOUR - 5000));
    expect((await t.store.attempts.joinOrBegin(attempt('another', HOUR))).id).toBe('resend');
  });

  it("loses none of several changes to a key's rules that are made at once", async () => {
    await times(10, (index) =>
      t.store.accounts.changeRules('default', ({ approve = [] }) => ({ approve: [...approve, `${index}`] })),
    );
    expect((await t.store.accounts.all())[0].rules.approve).toHaveLength(10);
  });

  it("counts all that a key's agents keep, as it comes, changes and goes", async () => {
    const { store } = t;
    const text = 'é'.repeat(5000);
    await store.accounts.create('keeper', 'hash', {});
    const { id } = (await store.accounts.all()).find(({ name }) => name === 'keeper');
    await store.accounts.admitAgents(id, new Map([['named', 'named']]), 10);
    const member = await store.timeline.members.join('named', 'named');
    const growthOf = async (write) => {
      const before = await store.storage.usedBy(id, 'unnamed');
      await write();
      return Math.round(((await store.storage.usedBy(id, 'unnamed')) - before) / 10_000) + 0;
    };

    let job;
    expect([
      await growthOf(() => store.variables.set('unnamed', 'A', text)),
      await growthOf(() => store.variables.set('unnamed', 'A', text + text)),
      await growthOf(() => store.variables.set('stranger', 'A', text)),
      await growthOf(() => store.drafts.add('named', { text })),
      await growthOf(() => store.timeline.posts.add({ authorId: member.id, text, mentions: ['a', 'b'] })),
      await growthOf(() => store.images.add({ type: 'image/png', bytes: Buffer.from(text) }, '', 0, 'named')),
      await growthOf(async () => (job = await openJob({ agent_id: 'named', invocation: text }))),
      await growthOf(() => store.jobs.change({ id: job }, ['queued'], { outcome: text, ended_at: 1 })),
      await growthOf(() => store.jobs.prune(2)),
      await growthOf(() => store.images.removeExpired()),
      await growthOf(() => store.variables.unset('unnamed', 'A')),
    ]).toEqual([1, 1, 0, 1, 2, 1, 1, 1, -2, -1, -2]);
    const note = await growthOf(() => store.notes.create('named', text));
    expect([note > 0, await growthOf(() => store.notes.delete('named', 1))]).toEqual([true, -note]);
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
    await t.store.budgets.refund('spender', ['*'], 1000);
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
      Array.from({ length: 100 }, (_, at) => auditRow({ at, account: 'many', typed: "it's\0'); --" })),
    );
    await t.store.audit.prune(50);
    const rows = await t.store.audit.list({ account: 'many', after: 0, limit: 1000 });
    expect([rows.length, rows[0].at, rows[0].typed]).toEqual([50, 50, "it's␀'); --"]);

    await t.store.variables.set('agent', 'ODD', '\0\ud800🌊');
    expect(await t.store.variables.all('agent')).toEqual(new Map([['ODD', '\0\ud800🌊']]));
  });
});
