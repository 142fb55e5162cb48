import type { Migration } from './migration';

export const createSentPosts: Migration = async (db) => {
  await db.schema
    .createTable('sent_posts')
    .addColumn('digest', 'text', (column) => column.primaryKey())
    .addColumn('post_id', 'text', (column) => column.notNull())
    .addColumn('sent_at', 'bigint', (column) => column.notNull())
    .execute();
  await db.schema.createIndex('sent_posts_by_time').on('sent_posts').column('sent_at').execute();
};
