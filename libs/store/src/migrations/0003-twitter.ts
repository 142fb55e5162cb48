import { type Migration, serialId } from './migration';

export const createTwitterTables: Migration = async (db, dialect) => {
  const index = (table: string, ...columns: string[]) =>
    db.schema.createIndex(`${table}_by_${columns[0]}`).on(table).columns(columns);

  await db.schema
    .createTable('drafts')
    .$call(serialId(dialect))
    .addColumn('agent_id', 'text', (column) => column.notNull())
    .addColumn('content', 'text', (column) => column.notNull())
    .execute();
  await index('drafts', 'agent_id', 'id').execute();

  await db.schema
    .createTable('timeline_members')
    .$call(serialId(dialect))
    .addColumn('agent_id', 'text', (column) => column.notNull().unique())
    .addColumn('handle', 'text', (column) => column.notNull().unique())
    .addColumn('folded_handle', 'text', (column) => column.notNull())
    .execute();
  await index('timeline_members', 'folded_handle').execute();

  await db.schema
    .createTable('timeline_follows')
    .addColumn('follower_id', 'bigint', (column) => column.notNull())
    .addColumn('followed_id', 'bigint', (column) => column.notNull())
    .addPrimaryKeyConstraint('timeline_follows_key', ['follower_id', 'followed_id'])
    .execute();
  await index('timeline_follows', 'followed_id').execute();

  await db.schema
    .createTable('timeline_posts')
    .$call(serialId(dialect))
    .addColumn('author_id', 'bigint', (column) => column.notNull())
    .addColumn('text', 'text', (column) => column.notNull())
    .addColumn('folded_text', 'text', (column) => column.notNull())
    .addColumn('media_url', 'text')
    .addColumn('reply_to', 'bigint')
    .addColumn('root_id', 'bigint')
    .addColumn('repost_of', 'bigint')
    .addColumn('created_at', 'bigint', (column) => column.notNull())
    .execute();
  await index('timeline_posts', 'author_id', 'id').execute();
  await index('timeline_posts', 'reply_to').execute();
  await index('timeline_posts', 'root_id', 'id').execute();
  await index('timeline_posts', 'repost_of', 'author_id').unique().execute();

  await db.schema
    .createTable('timeline_mentions')
    .addColumn('folded_handle', 'text', (column) => column.notNull())
    .addColumn('post_id', 'bigint', (column) => column.notNull())
    .addPrimaryKeyConstraint('timeline_mentions_key', ['folded_handle', 'post_id'])
    .execute();

  await db.schema
    .createTable('timeline_likes')
    .addColumn('post_id', 'bigint', (column) => column.notNull())
    .addColumn('member_id', 'bigint', (column) => column.notNull())
    .addPrimaryKeyConstraint('timeline_likes_key', ['post_id', 'member_id'])
    .execute();
};
