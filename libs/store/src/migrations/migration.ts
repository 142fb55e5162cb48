import type { CreateTableBuilder, Kysely } from 'kysely';
import type { Dialect } from '../database';

/** One step forward. Once released it is never edited: a change is a new step. */
export type Migration = (db: Kysely<unknown>, dialect: Dialect) => Promise<void>;

/** Adds an `id` that counts up and is never given out twice. */
export function serialId(dialect: Dialect) {
  return <Table extends string>(table: CreateTableBuilder<Table>) =>
    dialect === 'postgres'
      ? table.addColumn('id', 'bigserial', (column) => column.primaryKey())
      : table.addColumn('id', 'integer', (column) => column.primaryKey().autoIncrement());
}
