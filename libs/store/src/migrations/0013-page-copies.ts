import { type ColumnDefinitionBuilder, sql } from 'kysely';
import type { Migration } from './migration';
import { createTrigger } from './storage-triggers';

const required = (column: ColumnDefinitionBuilder) => column.notNull();

export const createPageCopies: Migration = async (db, dialect) => {
  await db.schema
    .createTable('page_copies')
    .addColumn('id', 'text', (column) => column.primaryKey())
    .addColumn('agent_id', 'text', required)
    .addColumn('account', 'text', required)
    .addColumn('size', 'integer', required)
    .addColumn('expires_at', 'bigint', required)
    .addColumn('bytes', dialect === 'postgres' ? 'bytea' : 'blob', required)
    .execute();

  const removeWith = (table: string, condition: string) =>
    createTrigger(dialect, {
      name: `${table}_remove_page_copies`,
      table,
      event: 'delete',
      statement: `delete from page_copies where ${condition}`,
    });
  const statements = [
    'create index page_copies_by_account on page_copies (account, expires_at)',
    'create index page_copies_by_expiry on page_copies (expires_at)',
    ...removeWith('accounts', 'account = old.name'),
    ...removeWith('hosted_agents', 'agent_id = old.agent_id'),
    // They are compressed already.
    ...(dialect === 'postgres' ? ['alter table page_copies alter column bytes set storage external'] : []),
  ];
  for (const statement of statements) await sql.raw(statement).execute(db);
};
