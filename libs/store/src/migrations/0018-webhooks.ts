import { type ColumnDefinitionBuilder, sql } from 'kysely';
import type { Dialect } from '../database';
import { type Migration, serialId } from './migration';
import { createTrigger } from './storage-triggers';

const required = (column: ColumnDefinitionBuilder) => column.notNull();

export const createWebhooks: Migration = async (db, dialect) => {
  await db.schema
    .createTable('webhooks')
    .addColumn('id', 'text', (column) => column.primaryKey())
    .addColumn('url', 'text', required)
    .addColumn('secret', 'text', required)
    .addColumn('events', 'text', required)
    .addColumn('created_at', 'bigint', required)
    .execute();
  const random =
    dialect === 'postgres' ? "replace(gen_random_uuid()::text, '-', '')" : 'lower(hex(randomblob(16)))';
  // No foreign key: a webhook that is removed at that moment would make an event's cause fail.
  await db.schema
    .createTable('webhook_deliveries')
    .$call(serialId(dialect))
    .addColumn('message_id', 'text', (column) =>
      column
        .notNull()
        .unique()
        .defaultTo(sql.raw(`('msg_' || ${random})`)),
    )
    .addColumn('webhook_id', 'text', required)
    .addColumn('type', 'text', required)
    .addColumn('cause', 'text', required)
    .addColumn('agent_id', 'text')
    .addColumn('body', 'text')
    .addColumn('status', 'text', (column) => column.notNull().defaultTo('pending'))
    .addColumn('attempts', 'integer', (column) => column.notNull().defaultTo(0))
    .addColumn('error', 'text')
    .addColumn('created_at', 'bigint', required)
    .addColumn('next_attempt_at', 'bigint')
    .execute();
  await db.schema.alterTable('jobs').addColumn('pipe_id', 'text').execute();
  await db.schema.alterTable('budgets').addColumn('exhausted_count', 'bigint').execute();
  await db.schema.alterTable('budgets').addColumn('exhausted_until', 'bigint').execute();

  const statements = [
    'create index webhook_deliveries_by_webhook on webhook_deliveries (webhook_id, status, id)',
    'create index webhook_deliveries_by_agent on webhook_deliveries (agent_id)',
    ...createTrigger(dialect, {
      name: 'webhook_deliveries_set_timer',
      table: 'webhook_deliveries',
      event: 'insert',
      when: "new.status = 'pending'",
      statement: `insert into timers (id, queue, account_id, due_at)
        values (new.message_id, 'agent.webhooks', new.webhook_id, new.next_attempt_at) on conflict (id) do nothing`,
    }),
    ...storeEvents(dialect),
  ];
  for (const statement of statements) await sql.raw(statement).execute(db);
};

/** Triggers store each event in the statement that causes it, even one that a process of an earlier release makes. */
function storeEvents(dialect: Dialect): string[] {
  const becomes = (column: string, value: string) => ({
    event: `update of ${column}`,
    when: `new.${column} = '${value}' and old.${column} <> '${value}'`,
  });
  const suspended = becomes('state', 'suspended');
  const asked = { ...suspended, when: `${suspended.when} and new.awaits = 'answer'` };
  // A pipe ends as the stage that it waits for does, and one event tells of both.
  const unlessInPipe = `not exists (select 1 from jobs where id = new.pipe_id and state in ('running', 'lost'))`;
  return [
    // Not for an approved job that is held again, which its approver is told at once.
    {
      type: 'approval.waiting',
      table: 'jobs',
      event: 'insert',
      when: "new.state = 'held'",
      at: 'created_at',
    },
    { type: 'question.asked', table: 'jobs', ...asked, at: 'watched_at' },
    { type: 'outcome.unknown', table: 'jobs', ...becomes('state', 'lost'), at: 'watched_at' },
    { type: 'run.stopped', table: 'runs', ...becomes('status', 'stopped'), at: 'ended_at' },
  ].flatMap(({ type, at, ...trigger }) => {
    const only = type === 'outcome.unknown' ? unlessInPipe : 'true';
    const time = `coalesce(new.${at}, new.created_at)`;
    return createTrigger(dialect, {
      ...trigger,
      name: `on_${type.replace('.', '_')}`,
      statement: `insert into webhook_deliveries (webhook_id, type, cause, agent_id, created_at, next_attempt_at)
        select id, '${type}', new.id, new.agent_id, ${time}, ${time} from webhooks where events like '%"${type}"%' and ${only}`,
    });
  });
}
