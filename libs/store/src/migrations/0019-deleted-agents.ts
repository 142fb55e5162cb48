import { sql } from 'kysely';
import { type Migration, serialId } from './migration';
import { createTrigger } from './storage-triggers';

/** A late row in one of these fails its statement. */
const REFUSING = [
  'blobs',
  'browser_profiles',
  'drafts',
  'hosted_agents',
  'images',
  'inbox_plans',
  'jobs',
  'note_counters',
  'notes',
  'page_copies',
  'pins',
  'runs',
  'timeline_members',
  'variables',
];
/** One statement may deliver to many agents, and must not fail for the others. */
const DROPPING = { inbox_chains: 'agent_id', inbox_messages: 'id' };

const IS_DELETED = 'exists (select 1 from deleted_agents where agent_id = new.agent_id)';
/** A key's agent with no name can be written to before it is registered, so also once its deletion is done. */
const HAS_NO_INBOX = `exists (select 1 from deleted_agents
  where agent_id = new.agent_id and (is_done = 0 or is_named = 1))`;
const REFUSE = {
  sqlite: `select raise(abort, 'agent deleted') where ${IS_DELETED}`,
  postgres: `if ${IS_DELETED} then raise exception 'agent deleted'; end if`,
};

/** From the start of its deletion until its name is used again, an agent gains no row, whichever process is late. */
export const markDeletedAgents: Migration = async (db, dialect) => {
  await db.schema
    .createTable('deleted_agents')
    .$call(serialId(dialect))
    .addColumn('agent_id', 'text', (column) => column.notNull().unique())
    .addColumn('is_named', 'integer', (column) => column.notNull())
    .addColumn('is_done', 'integer', (column) => column.notNull())
    .execute();

  const onInsert = (table: string, statement: string) =>
    createTrigger(dialect, { name: `${table}_of_deleted_agent`, table, event: 'insert', statement });
  const statements = [
    'create index deleted_agents_under_way on deleted_agents (agent_id) where is_done = 0',
    ...REFUSING.flatMap((table) => onInsert(table, REFUSE[dialect])),
    ...Object.entries(DROPPING).flatMap(([table, key]) =>
      onInsert(table, `delete from ${table} where ${key} = new.${key} and ${HAS_NO_INBOX}`),
    ),
    ...onInsert('agents', 'delete from deleted_agents where agent_id = new.id'),
  ];
  for (const statement of statements) await sql.raw(statement).execute(db);
};
