import { sql } from 'kysely';
import type { Migration } from './migration';
import { countTowardsStorage } from './storage-triggers';

export const createBrowserProfiles: Migration = async (db, dialect) => {
  await db.schema
    .createTable('browser_profiles')
    .addColumn('agent_id', 'text', (column) => column.primaryKey())
    .addColumn('storage_state', 'text')
    .addColumn('next_ref', 'bigint', (column) => column.notNull())
    .addColumn('tab_id', 'text')
    .addColumn('url', 'text')
    .addColumn('loss', 'text')
    .execute();
  for (const statement of countTowardsStorage(dialect, 'browser_profiles', ['storage_state', 'url'])) {
    await sql.raw(statement).execute(db);
  }
};
