import { type ColumnDefinitionBuilder, sql } from 'kysely';
import { type Migration, serialId } from './migration';
import { countTowardsStorage } from './storage-triggers';

const required = (column: ColumnDefinitionBuilder) => column.notNull();
const primary = (column: ColumnDefinitionBuilder) => column.primaryKey();

export const createInbox: Migration = async (db, dialect) => {
  await db.schema
    .createTable('inbox_messages')
    .$call(serialId(dialect))
    .addColumn('agent_id', 'text', required)
    .addColumn('kind', 'text', required)
    .addColumn('source_id', 'text')
    .addColumn('content', 'text', required)
    .addColumn('state', 'text', required)
    .addColumn('created_at', 'bigint', required)
    .execute();
  await db.schema
    .createTable('inbox_chains')
    .addColumn('agent_id', 'text', primary)
    .addColumn('hops', 'integer', required)
    .addColumn('since', 'bigint', required)
    .execute();
  await db.schema
    .createTable('inbox_plans')
    .addColumn('id', 'text', primary)
    .addColumn('account_id', 'text', required)
    .addColumn('agent_id', 'text', required)
    .addColumn('content', 'text', required)
    .addColumn('due_at', 'bigint', required)
    .addColumn('seen', 'text')
    .addColumn('failures', 'integer', required)
    .execute();
  await db.schema.alterTable('jobs').addColumn('awaits', 'text').execute();
  await db.schema.alterTable('jobs').addColumn('expires_at', 'bigint').execute();

  const statements = [
    'create index inbox_messages_by_agent on inbox_messages (agent_id, id)',
    'create index inbox_messages_by_age on inbox_messages (created_at)',
    "create index inbox_messages_unread on inbox_messages (agent_id, state) where state <> 'read'",
    "create index inbox_mentions on inbox_messages (source_id) where kind = 'mention'",
    'create index inbox_plans_by_agent on inbox_plans (agent_id, due_at)',
    "create index jobs_active on jobs (state) where state in ('held', 'queued', 'running')",
    "create index jobs_suspended on jobs (agent_id, expires_at) where state = 'suspended'",
    "create index jobs_questions on jobs (created_at, id) where state = 'suspended' and awaits = 'answer'",
    ...countTowardsStorage(dialect, 'inbox_messages', ['content']),
    ...countTowardsStorage(dialect, 'inbox_plans', ['content', 'seen']),
  ];
  for (const statement of statements) await sql.raw(statement).execute(db);
};
