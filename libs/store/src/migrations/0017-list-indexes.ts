import { sql } from 'kysely';
import type { Migration } from './migration';

/** SQLite stops reading at the end of a page only if an index gives the whole order. PostgreSQL sorts the ties. */
const FOR_SQLITE = [
  'create unique index accounts_in_order on accounts (name)',
  'drop index runs_by_agent',
  'create index runs_by_agent on runs (agent_id, created_at, id)',
];

export const indexLists: Migration = async (db, dialect) => {
  const statements = [
    ...(dialect === 'sqlite' ? FOR_SQLITE : []),
    'create index agents_by_name on agents (account_id, name, id)',
    'create index runs_by_status on runs (status, created_at, id)',
    'create index runs_by_account on runs (account_id, status, created_at, id)',
    "create index runs_stopped on runs (status, ended_at) where status = 'stopped'",
    'create index model_usage_by_agent on model_usage (agent, account, id)',
  ];
  for (const statement of statements) await sql.raw(statement).execute(db);
};
