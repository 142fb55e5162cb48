import { type ColumnDefinitionBuilder, type Kysely, sql } from 'kysely';
import type { Dialect } from '../database';
import { type Migration, serialId } from './migration';

const required = (column: ColumnDefinitionBuilder) => column.notNull();
const primary = (column: ColumnDefinitionBuilder) => column.primaryKey();

export const createOsTables: Migration = async (db, dialect) => {
  await db.schema
    .createTable('installation')
    .addColumn('name', 'text', primary)
    .addColumn('value', 'text', required)
    .execute();
  await db.schema
    .createTable('environments')
    .addColumn('name', 'text', primary)
    .addColumn('spec', 'text', required)
    .addColumn('digest', 'text', required)
    .addColumn('seen_at', 'bigint', required)
    .execute();
  await createAccounts(db);
  await createJobs(db);
  await createAudit(db, dialect);
};

async function createAccounts(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable('accounts')
    .addColumn('id', 'text', primary)
    .addColumn('name', 'text', required)
    .addColumn('key_hash', 'text', (column) => column.unique())
    .addColumn('rules', 'text', required)
    .addColumn('paused', 'integer', required)
    .addColumn('agent_count', 'integer', required)
    .addColumn('created_at', 'bigint', required)
    .execute();
  await sql`create unique index accounts_by_name on accounts (lower(name))`.execute(db);
  await sql`insert into accounts values ('default', 'default', null, '{}', 0, 0, ${Date.now()})`.execute(db);

  await db.schema
    .createTable('agents')
    .addColumn('id', 'text', primary)
    .addColumn('account_id', 'text', required)
    .addColumn('name', 'text', required)
    .execute();
  await db.schema
    .createTable('variables')
    .addColumn('agent_id', 'text', required)
    .addColumn('name', 'text', required)
    .addColumn('value', 'text', required)
    .addPrimaryKeyConstraint('variables_key', ['agent_id', 'name'])
    .execute();
  await db.schema
    .createTable('budgets')
    .addColumn('account_id', 'text', required)
    .addColumn('pattern', 'text', required)
    .addColumn('opened_at', 'bigint', required)
    .addColumn('used', 'integer', required)
    .addPrimaryKeyConstraint('budgets_key', ['account_id', 'pattern'])
    .execute();
}

async function createJobs(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable('jobs')
    .addColumn('id', 'text', primary)
    .addColumn('account_id', 'text', required)
    .addColumn('agent_id', 'text', required)
    .addColumn('invocation', 'text', required)
    .addColumn('state', 'text', required)
    .addColumn('outcome', 'text')
    .addColumn('request_slot', 'text')
    .addColumn('content_slot', 'text')
    .addColumn('notice', 'text')
    .addColumn('watcher', 'text', required)
    .addColumn('watched_at', 'bigint', required)
    .addColumn('created_at', 'bigint', required)
    .addColumn('ended_at', 'bigint')
    .execute();
  const indexes = [
    sql`create unique index jobs_by_request on jobs (request_slot) where request_slot is not null`,
    sql`create unique index jobs_by_content on jobs (content_slot) where content_slot is not null`,
    sql`create index jobs_listed on jobs (agent_id, created_at) where notice is not null`,
    sql`create index jobs_to_announce on jobs (agent_id) where notice = 'owed' and ended_at is not null`,
    sql`create index jobs_by_end on jobs (ended_at)`,
  ];
  for (const index of indexes) await index.execute(db);

  await db.schema
    .createTable('attempts')
    .addColumn('request_key', 'text', primary)
    .addColumn('id', 'text', required)
    .addColumn('fingerprint', 'text', required)
    .addColumn('expires_at', 'bigint', required)
    .execute();
  await db.schema.createIndex('attempts_by_expiry').on('attempts').column('expires_at').execute();
}

async function createAudit(db: Kysely<unknown>, dialect: Dialect): Promise<void> {
  await db.schema
    .createTable('audit')
    .$call(serialId(dialect))
    .addColumn('at', 'bigint', required)
    .addColumn('account', 'text', required)
    .addColumn('agent', 'text', required)
    .addColumn('typed', 'text', required)
    .addColumn('ran', 'text', required)
    .addColumn('environment', 'text', required)
    .addColumn('action', 'text', required)
    .addColumn('status', 'text', required)
    .addColumn('duration_ms', 'bigint', required)
    .addColumn('tokens', 'bigint', required)
    .addColumn('job', 'text')
    .execute();
  await db.schema.createIndex('audit_by_time').on('audit').column('at').execute();
}
