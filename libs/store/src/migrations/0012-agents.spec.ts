import { describeOnEachStore } from '@test/support/stores';
import { Kysely, Migrator, sql } from 'kysely';
import { agentIdOf } from '../accounts/account.repository';
import { openPostgres } from '../dialects/postgres';
import { openSqlite } from '../dialects/sqlite';
import { MIGRATIONS } from '.';

async function useKeysAsReleased({ dataDir, databaseUrl }) {
  const dialect = databaseUrl
    ? openPostgres(databaseUrl, { purpose: 'migrating' })
    : await openSqlite(dataDir);
  const db = new Kysely({ dialect });
  const steps = Object.entries(MIGRATIONS).map(([name, step]) => [
    name,
    { up: (on) => step(on, databaseUrl ? 'postgres' : 'sqlite') },
  ]);
  const provider = { getMigrations: async () => Object.fromEntries(steps) };
  await new Migrator({ db, provider }).migrateTo('0008-blobs-and-pins');

  for (const key of ['reader', 'writer', 'named', 'reborn']) {
    await sql`insert into accounts values (${key}, ${key}, ${key}, '{}', 0, 0, 100)`.execute(db);
  }
  for (const [at, key, agent] of [
    [200, 'reader', ''],
    [200, 'named', 'scout'],
    [50, 'reborn', ''],
  ]) {
    await sql`insert into audit (at, account, agent, typed, ran, environment, action, status, duration_ms, tokens)
      values (${at}, ${key}, ${agent}, '', '', '', '', 'ok', 0, 0)`.execute(db);
  }
  await sql`insert into variables values (${agentIdOf('writer', '')}, 'A', '"1"')`.execute(db);
  await db.destroy();
}

describeOnEachStore(
  'an upgrade',
  (t) => {
    it('registers the agents with no name that had been seen', async () => {
      expect(await t.store.agents.list({ limit: 9 })).toMatchObject(
        ['reader', 'writer'].map((account) => ({ id: agentIdOf(account, ''), account, name: '' })),
      );
    });
  },
  useKeysAsReleased,
);
