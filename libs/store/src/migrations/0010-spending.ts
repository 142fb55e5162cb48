import { type ColumnDefinitionBuilder, type CreateTableBuilder, sql } from 'kysely';
import { type Migration, serialId } from './migration';

const required = (column: ColumnDefinitionBuilder) => column.notNull();
const flag = (column: ColumnDefinitionBuilder) => column.notNull().defaultTo(0);

function costColumns<Table extends string>(table: CreateTableBuilder<Table>) {
  return table
    .addColumn('day', 'text', required)
    .addColumn('account_id', 'text', required)
    .addColumn('account', 'text', required)
    .addColumn('agent_id', 'text', required)
    .addColumn('agent', 'text', required)
    .addColumn('model', 'text', required)
    .addColumn('input_tokens', 'bigint', required)
    .addColumn('output_tokens', 'bigint', required)
    .addColumn('nano_usd', 'bigint');
}

export const createSpending: Migration = async (db, dialect) => {
  await db.schema
    .createTable('model_usage')
    .$call(serialId(dialect))
    .$call(costColumns)
    .addColumn('calls', 'bigint', required)
    .addUniqueConstraint('model_usage_by_day', ['day', 'agent_id', 'model'])
    .execute();
  await db.schema
    .createTable('reservations')
    .addColumn('id', 'text', (column) => column.primaryKey())
    .$call(costColumns)
    .addColumn('renewed_at', 'bigint', required)
    .execute();

  await db.schema.alterTable('accounts').addColumn('hard_paused', 'integer', flag).execute();
  await db.schema.alterTable('agents').addColumn('paused', 'integer', flag).execute();
  await db.schema.alterTable('agents').addColumn('spend', 'text').execute();
  const statements = [
    'create index model_usage_by_account on model_usage (account, id)',
    'create index paused_agents on agents (account_id) where paused = 1',
    'create index capped_agents on agents (account_id) where spend is not null',
    // Spending caps are counted here too. SQLite's integers have 64 bits already.
    ...(dialect === 'postgres' ? ['alter table budgets alter column used type bigint'] : []),
  ];
  for (const statement of statements) await sql.raw(statement).execute(db);
};
