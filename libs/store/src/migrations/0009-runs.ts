import { type ColumnDefinitionBuilder, sql } from 'kysely';
import type { Migration } from './migration';
import { countTowardsStorage, createTrigger } from './storage-triggers';

const required = (column: ColumnDefinitionBuilder) => column.notNull();
const primary = (column: ColumnDefinitionBuilder) => column.primaryKey();

export const createTimersAndRuns: Migration = async (db, dialect) => {
  await db.schema
    .createTable('timers')
    .addColumn('id', 'text', primary)
    .addColumn('queue', 'text', required)
    .addColumn('account_id', 'text', required)
    .addColumn('due_at', 'bigint')
    .addColumn('claim', 'text')
    .addColumn('next_at', 'bigint')
    .addColumn('job_id', 'text')
    .execute();
  await db.schema.alterTable('jobs').addColumn('has_timers', 'integer').execute();
  await db.schema
    .createTable('runs')
    .addColumn('id', 'text', primary)
    .addColumn('account_id', 'text', required)
    .addColumn('agent_id', 'text', required)
    .addColumn('origin', 'text', required)
    .addColumn('brief', 'text', required)
    .addColumn('status', 'text', required)
    .addColumn('version', 'integer', required)
    .addColumn('state', 'text', required)
    .addColumn('ending', 'text')
    .addColumn('input_tokens', 'bigint', required)
    .addColumn('output_tokens', 'bigint', required)
    .addColumn('usd', 'double precision')
    .addColumn('created_at', 'bigint', required)
    .addColumn('ended_at', 'bigint')
    .execute();
  await db.schema
    .createTable('run_steps')
    .addColumn('run_id', 'text', (column) => column.notNull().references('runs.id').onDelete('cascade'))
    .addColumn('position', 'integer', required)
    .addColumn('agent_id', 'text', required)
    .addColumn('step', 'text', required)
    .addPrimaryKeyConstraint('run_steps_key', ['run_id', 'position'])
    .execute();

  const statements = [
    'create index timers_due on timers (due_at) where due_at is not null',
    'create index timers_by_job on timers (job_id) where job_id is not null',
    'create index runs_by_start on runs (created_at, id)',
    'create index runs_by_agent on runs (agent_id, created_at)',
    'create index runs_by_end on runs (ended_at) where ended_at is not null',
    'create index runs_open on runs (agent_id) where ended_at is null',
    "create unique index runs_one_at_a_time on runs (agent_id) where ended_at is null and origin <> 'client'",
    ...createTrigger(dialect, {
      name: 'jobs_wake_timers',
      table: 'jobs',
      event: 'update of ended_at',
      when: 'new.has_timers = 1 and new.ended_at is not null',
      statement: `update timers set job_id = null, next_at = 0, due_at = case when claim is null then 0 else due_at end
        where job_id = new.id`,
    }),
    ...countTowardsStorage(dialect, 'runs', ['brief', 'ending']),
    ...countTowardsStorage(dialect, 'run_steps', ['step']),
  ];
  for (const statement of statements) await sql.raw(statement).execute(db);
};
