import { describeOnEachStore } from '@test/support/stores';
import { sql } from 'kysely';
import { Readable } from 'node:stream';
import { IDS_PER_QUERY } from './audit-scan';

const ROW = {
  at: 1000,
  account: 'crew',
  agent: '',
  typed: 'typed',
  ran: 'ran',
  environment: 'exo',
  action: 'notes',
  status: 'ok',
  duration_ms: 1,
  tokens: 0,
  job: null,
};

describeOnEachStore('The audit', (t) => {
  beforeEach(() => t.store.db.deleteFrom('audit').execute());
  const add = (...rows) => t.store.audit.add(rows.map((row) => ({ ...ROW, ...row })));
  const ranOf = async (filter) => (await t.store.audit.list({ limit: 100, ...filter })).map(({ ran }) => ran);
  const buildIndexes = () => t.store.audit.buildIndexes(t.location.databaseUrl, new AbortController().signal);

  it('searches in either case, with no wildcards', async () => {
    const marks = [...'%_!*?[]\\.^$(|+{-😀'].map((mark) => `é${mark}z`);
    await add(...['Straße ÉTÉ Привет', 'ébz', 'éz', 'Straße ete', ...marks].map((ran) => ({ ran })));
    for (const search of ['STRAßE été', 'пРИВЕТ']) {
      expect(await ranOf({ search })).toEqual(['Straße ÉTÉ Привет']);
    }
    for (const ran of marks) {
      for (const search of [ran, ran.slice(1)]) {
        expect(await ranOf({ search: search.toUpperCase() })).toEqual([ran]);
      }
    }
  });

  it('tells a change from the command of a plugin named admin', async () => {
    const ofAdmin = { environment: 'admin', operator: 'owner' };
    await add({ ran: 'plain' }, { ...ofAdmin, ran: 'command' }, { ...ofAdmin, typed: '', ran: 'change' });
    expect(await ranOf({ kind: 'changes' })).toEqual(['change']);
    expect(await ranOf({ kind: 'commands' })).toEqual(['command', 'plain']);
    expect(await ranOf({ exceptChangesBy: 'owner' })).toEqual(['command', 'plain']);
  });

  it('finds a row by its time, even if it was written late', async () => {
    await add({ at: 20, ran: 'b' }, { at: 30, ran: 'c' }, { at: 10, ran: 'a' });
    expect(await ranOf({ until: 20 })).toEqual(['a', 'b']);
    expect(await ranOf({ since: 20, until: 30 })).toEqual(['c', 'b']);
    expect(await ranOf({ since: 31 })).toEqual([]);
  });

  it('gives each row once, across the ranges that it reads', async () => {
    const ids = [0, 1, 2].flatMap((n) => [-1, 0, 1].map((offset) => 1000 + n * IDS_PER_QUERY + offset));
    const rows = ids.map((id) => ({ ...ROW, id }));
    await t.store.db.insertInto('audit').values(rows).execute();
    const scan = async (filter, size) =>
      (await Readable.from(t.store.audit.scan(filter, size)).toArray()).flat().map(({ id }) => id);
    for (const size of [1, 2, 100]) {
      expect(await scan({ after: 0 }, size)).toEqual(ids);
      expect(await scan({}, size)).toEqual(ids.toReversed());
      expect(await scan({ after: ids[1], before: ids[7] }, size)).toEqual(ids.slice(2, 7));
    }
  });

  it.each([
    ['error', 'first'],
    ['ok', null],
  ])('names, for a cancelled job that ends as %s: %s', async (status, operator) => {
    const { jobs, audit } = t.store;
    const owner = { account_id: 'a', agent_id: 'a', watcher: 'w', watched_at: 1, created_at: 1 };
    await jobs.insert({ id: status, invocation: '{}', state: 'running', ...owner });
    for (const name of ['first', 'second']) await jobs.markCancelled(status, name, []);
    await jobs.change({ id: status }, ['running'], { state: 'ended' }, { ...ROW, status, job: status });
    expect(await audit.list({ job: status, limit: 10 })).toMatchObject([{ operator }]);
  });

  it('builds its indexes when several ask at once, and again after a build that failed', async () => {
    const { db, dialect } = t.store;
    if (dialect === 'postgres') {
      await add({}, {});
      const failing = sql`create unique index concurrently audit_by_key on audit (account)`;
      await expect(failing.execute(db)).rejects.toThrow();
    }
    await Promise.all([buildIndexes(), buildIndexes()]);
    const names = {
      sqlite: sql`select name from sqlite_master where tbl_name = 'audit'`,
      postgres: sql`select indexrelid::regclass::text as name from pg_index where indisvalid`,
    };
    const { rows } = await names[dialect].execute(db);
    expect(rows).toEqual(expect.arrayContaining([{ name: 'audit_by_key' }, { name: 'audit_of_operators' }]));
  });
});
