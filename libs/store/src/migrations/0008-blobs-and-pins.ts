import { sql } from 'kysely';
import type { Dialect } from '../database';
import type { Migration } from './migration';

/** Stands for a blob's row. */
const BYTES_PER_BLOB = 100;

export const createBlobsAndPins: Migration = async (db, dialect) => {
  await db.schema
    .createTable('blobs')
    .addColumn('id', 'text', (column) => column.primaryKey())
    .addColumn('agent_id', 'text', (column) => column.notNull())
    .addColumn('shared_as', 'text')
    .addColumn('size', 'bigint', (column) => column.notNull())
    .addColumn('expires_at', 'bigint', (column) => column.notNull())
    .execute();
  await db.schema.createIndex('blobs_by_expiry').on('blobs').column('expires_at').execute();
  await db.schema
    .createTable('blob_chunks')
    .addColumn('blob_id', 'text', (column) => column.notNull())
    .addColumn('position', 'bigint', (column) => column.notNull())
    .addColumn('bytes', dialect === 'postgres' ? 'bytea' : 'blob', (column) => column.notNull())
    .addPrimaryKeyConstraint('blob_chunks_key', ['blob_id', 'position'])
    .execute();
  await db.schema
    .createTable('pins')
    .addColumn('agent_id', 'text', (column) => column.notNull())
    .addColumn('queue', 'text', (column) => column.notNull())
    .addColumn('worker', 'text', (column) => column.notNull())
    .addColumn('loss_notice', 'text', (column) => column.notNull())
    .addColumn('seen_at', 'bigint', (column) => column.notNull())
    .addPrimaryKeyConstraint('pins_key', ['agent_id', 'queue'])
    .execute();
  await db.schema.alterTable('jobs').addColumn('progress', 'text').execute();

  const statements = [
    ...countBlobs(dialect, 'insert', 'insert', 'new', `new.size + ${BYTES_PER_BLOB}`),
    ...countBlobs(dialect, 'update', 'update of size', 'new', 'new.size - old.size'),
    ...countBlobs(dialect, 'delete', 'delete', 'old', `-old.size - ${BYTES_PER_BLOB}`),
    // Chunks live for moments, and most files that are large are compressed already.
    ...(dialect === 'postgres' ? ['alter table blob_chunks alter column bytes set storage external'] : []),
  ];
  for (const statement of statements) await sql.raw(statement).execute(db);
};

function countBlobs(dialect: Dialect, name: string, event: string, row: string, bytes: string): string[] {
  const body = `begin insert into storage (agent_id, bytes) values (${row}.agent_id, ${bytes})
    on conflict (agent_id) do update set bytes = storage.bytes + excluded.bytes;`;
  const head = `create trigger blobs_count_${name} after ${event} on blobs for each row`;
  if (dialect === 'sqlite') return [`${head} ${body} end`];
  return [
    `create function blobs_count_${name}() returns trigger language plpgsql as $$ ${body} return null; end $$`,
    `${head} execute function blobs_count_${name}()`,
  ];
}
