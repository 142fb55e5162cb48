import { sql } from 'kysely';
import { until } from './until';

/**
 * Starts `second` while the writes of `first` are made but not yet committed, and gives both results. `first` gets a
 * store whose writes are held back like that. SQLite has one writer at a time, so there they run one after the other.
 */
export async function overlap(store, first, second) {
  if (store.dialect === 'sqlite') return [await first(store), await second()];

  let hasEnded = false;
  const results = await store.db.transaction().execute(async (db) => {
    await sql`set local idle_in_transaction_session_timeout = 0`.execute(db);
    const result = await first(new store.constructor(db, store.dialect, store.installationId));
    const running = second().finally(() => (hasEnded = true));
    await until(async () => expect(hasEnded || (await isAnyoneBlocked(store.db))).toBe(true));
    return [result, running];
  });
  return Promise.all(results);
}

async function isAnyoneBlocked(db) {
  return (await sql`select 1 from pg_locks where not granted`.execute(db)).rows.length > 0;
}
