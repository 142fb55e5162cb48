import { type Kysely, Migrator, sql } from 'kysely';
import type { Dialect } from './database';
import { MIGRATIONS } from './migrations';

const LOCKING = {
  sqlite: { take: sql`begin immediate`, release: sql`commit`, abandon: sql`rollback` },
  postgres: {
    take: sql`select pg_advisory_lock(hashtext('world-interface'))`,
    release: sql`select pg_advisory_unlock_all()`,
    abandon: sql`select pg_advisory_unlock_all()`,
  },
};

/** Brings the schema up to date, all or nothing. Kysely's own lock does not cover processes that start together. */
export function migrate<Schema>(db: Kysely<Schema>, dialect: Dialect): Promise<void> {
  const migrations = Object.fromEntries(
    Object.entries(MIGRATIONS).map(([name, step]) => [
      name,
      { up: (on: Kysely<unknown>) => step(on, dialect) },
    ]),
  );
  const provider = { getMigrations: () => Promise.resolve(migrations) };
  const lock = LOCKING[dialect];

  return db.connection().execute(async (connection) => {
    await lock.take.execute(connection);
    const { error } = await new Migrator({ db: connection, provider }).migrateToLatest();
    await (error ? lock.abandon : lock.release).execute(connection);
    if (error) throw new Error('Its schema is of a later release, or cannot be migrated', { cause: error });
  });
}
