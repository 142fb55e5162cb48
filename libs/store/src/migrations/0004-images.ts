import type { Migration } from './migration';

export const createImageTable: Migration = async (db, dialect) => {
  await db.schema
    .createTable('images')
    .addColumn('name', 'text', (column) => column.primaryKey())
    .addColumn('url', 'text', (column) => column.notNull())
    .addColumn('type', 'text', (column) => column.notNull())
    .addColumn('expires_at', 'bigint', (column) => column.notNull())
    .addColumn('bytes', dialect === 'postgres' ? 'bytea' : 'blob', (column) => column.notNull())
    .execute();
  await db.schema.createIndex('images_by_expiry').on('images').column('expires_at').execute();
};
