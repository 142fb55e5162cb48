import { sql } from 'kysely';
import type { Migration } from './migration';

export const indexLists: Migration = async (db, dialect) => {
  const statements = [
    // With it, SQLite knows that agents come in order when it reads them key by key.
    ...(dialect === 'sqlite' ? ['create unique index accounts_in_order on accounts (name)'] : []),
    'create index agents_by_name on agents (account_id, name)',
    'create index runs_by_status on runs (status, created_at, id)',
    'create index runs_by_account on runs (account_id, status, created_at, id)',
    "create index runs_stopped on runs (status, ended_at) where status = 'stopped'",
    'create index model_usage_by_agent on model_usage (agent, account, id)',
  ];
  for (const statement of statements) await sql.raw(statement).execute(db);
};
