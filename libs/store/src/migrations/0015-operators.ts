import { sql } from 'kysely';
import type { Migration } from './migration';

export const createOperators: Migration = async (db) => {
  await db.schema
    .createTable('operators')
    .addColumn('id', 'text', (column) => column.primaryKey())
    .addColumn('name', 'text', (column) => column.notNull())
    .addColumn('role', 'text', (column) => column.notNull())
    .addColumn('token_hash', 'text', (column) => column.notNull().unique())
    .addColumn('created_at', 'bigint', (column) => column.notNull())
    .execute();
  await sql`create unique index operators_by_name on operators (lower(name))`.execute(db);

  await db.schema
    .createTable('sign_ins')
    .addColumn('digest', 'text', (column) => column.primaryKey())
    .addColumn('operator_id', 'text')
    .addColumn('expires_at', 'bigint', (column) => column.notNull())
    .execute();
  await db.schema.createIndex('sign_ins_by_expiry').on('sign_ins').column('expires_at').execute();
};
