import { sql } from 'kysely';
import { type Migration, serialId } from './migration';

const INDEX_NEW = 'insert into notes_search (rowid, terms) values (new.id, new.terms);';
const FORGET_OLD =
  "insert into notes_search (notes_search, rowid, terms) values ('delete', old.id, old.terms);";

const SEARCH_INDEX = {
  sqlite: [
    `create virtual table notes_search using fts5
       (terms, content = notes, content_rowid = id, tokenize = ascii, detail = none, columnsize = 0)`,
    // Reading newest first decodes a whole page of the index at each jump, so pages are small.
    `insert into notes_search (notes_search, rank) values ('pgsz', 256)`,
    `create trigger notes_inserted after insert on notes begin ${INDEX_NEW} end`,
    `create trigger notes_updated after update on notes begin ${FORGET_OLD} ${INDEX_NEW} end`,
    `create trigger notes_deleted after delete on notes begin ${FORGET_OLD} end`,
  ],
  // Every search reads the whole list of pending entries, so it is kept short.
  postgres: [
    `create index notes_search on notes using gin (string_to_array(terms collate "C", ' '))
       with (gin_pending_list_limit = 64)`,
  ],
};

export const createNotes: Migration = async (db, dialect) => {
  await db.schema
    .createTable('note_counters')
    .addColumn('agent_id', 'text', (column) => column.primaryKey())
    .addColumn('last_number', 'bigint', (column) => column.notNull())
    .execute();

  await db.schema
    .createTable('notes')
    .$call(serialId(dialect))
    .addColumn('agent_id', 'text', (column) => column.notNull())
    .addColumn('number', 'bigint', (column) => column.notNull())
    .addColumn('created_at', 'bigint', (column) => column.notNull())
    .addColumn('text', 'text', (column) => column.notNull())
    .addColumn('folded', 'text', (column) => column.notNull())
    .addColumn('terms', 'text', (column) => column.notNull())
    .addUniqueConstraint('notes_number', ['agent_id', 'number'])
    .execute();

  for (const statement of SEARCH_INDEX[dialect]) await sql.raw(statement).execute(db);
};
