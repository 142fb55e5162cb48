import { sql } from 'kysely';
import type { Dialect } from '../database';
import type { Migration } from './migration';

/** Stands for a row's ids, times and index entries. */
const BYTES_PER_ROW = 100;

interface Counted {
  table: string;
  /** The SQL for the agent that a row belongs to. */
  owner: (row: string) => string;
  /** Those of no fixed size. */
  columns: string[];
}

const agent = (row: string) => `${row}.agent_id`;
const member = (column: string) => (row: string) =>
  `(select agent_id from timeline_members where id = ${row}.${column})`;

const COUNTED: Counted[] = [
  { table: 'notes', owner: agent, columns: ['text', 'folded', 'terms'] },
  { table: 'variables', owner: agent, columns: ['name', 'value'] },
  { table: 'drafts', owner: agent, columns: ['content'] },
  { table: 'images', owner: agent, columns: ['bytes'] },
  { table: 'jobs', owner: agent, columns: ['invocation', 'outcome'] },
  { table: 'timeline_posts', owner: member('author_id'), columns: ['text', 'folded_text', 'media_url'] },
  { table: 'timeline_likes', owner: member('member_id'), columns: [] },
  { table: 'timeline_follows', owner: member('follower_id'), columns: [] },
];

/** Counts what each agent keeps, by triggers, so that no write or deletion can miss the count. */
export const countStorage: Migration = async (db, dialect) => {
  await db.schema
    .createTable('storage')
    .addColumn('agent_id', 'text', (column) => column.primaryKey())
    .addColumn('bytes', 'bigint', (column) => column.notNull())
    .execute();
  await db.schema.alterTable('images').addColumn('agent_id', 'text').execute();
  await db.schema.createIndex('agents_by_account').on('agents').column('account_id').execute();

  for (const statement of COUNTED.flatMap((counted) => statementsFor(counted, dialect))) {
    await sql.raw(statement).execute(db);
  }
};

function statementsFor({ table, owner, columns }: Counted, dialect: Dialect): string[] {
  const length = (value: string) =>
    dialect === 'postgres' ? `octet_length(${value})` : `length(cast(${value} as blob))`;
  const size = (row: string) =>
    `(${[BYTES_PER_ROW, ...columns.map((column) => `coalesce(${length(`${row}.${column}`)}, 0)`)].join(' + ')})`;
  const add = (select: string) =>
    `insert into storage (agent_id, bytes) ${select}
     on conflict (agent_id) do update set bytes = storage.bytes + excluded.bytes`;

  const trigger = (name: string, event: string, row: string, bytes: string) => {
    const body = `begin ${add(`select ${owner(row)}, ${bytes} where ${owner(row)} is not null`)};`;
    const head = `create trigger ${table}_${name} after ${event} on ${table} for each row`;
    if (dialect === 'sqlite') return [`${head} ${body} end`];
    return [
      `create function ${table}_${name}() returns trigger language plpgsql as $$ ${body} return null; end $$`,
      `${head} execute function ${table}_${name}()`,
    ];
  };
  return [
    ...trigger('count_insert', 'insert', 'new', size('new')),
    ...trigger('count_delete', 'delete', 'old', `-${size('old')}`),
    ...(columns.length > 0
      ? trigger('count_update', `update of ${columns.join(', ')}`, 'new', `${size('new')} - ${size('old')}`)
      : []),
    add(`select ${owner('kept')}, sum(${size('kept')}) from ${table} as kept
         where ${owner('kept')} is not null group by 1`),
  ];
}
