import { type RawBuilder, sql } from 'kysely';
import type { Dialect } from '../database';

export type ColumnTypes<Row> = { readonly [Column in keyof Row]?: 'text' | 'bigint' };

/** Far below PostgreSQL's wait before it looks for a deadlock, so that a batch always gives way first. */
const BATCH_LOCK_TIMEOUT = '100ms';

/**
 * These rows as a table named `input`, for a `from` clause. The SQL is the same for any number of rows, so building and
 * planning it costs no more for a hundred than for one. A missing value is null.
 */
export function inputTable<Row extends object>(
  dialect: Dialect,
  types: ColumnTypes<NoInfer<Row>>,
  rows: readonly Row[],
): RawBuilder<unknown> {
  const columns = Object.keys(types) as (keyof Row & string)[];
  if (dialect === 'sqlite') {
    const json = JSON.stringify(rows.map((row) => columns.map((column) => wellFormed(row[column]))));
    const fields = columns.map((column, index) => `value ->> ${index} as ${column}`);
    return sql`(select ${sql.raw(fields.join())} from jsonb_each(${json})) as input`;
  }
  const arrays = columns.map(
    (column) => sql`${rows.map((row) => row[column])}::${sql.raw(types[column]!)}[]`,
  );
  // It lasts for this statement. `groupCommit` then writes each row by itself.
  const impatience =
    rows.length > 1 ? `where set_config('lock_timeout', '${BATCH_LOCK_TIMEOUT}', true) <> ''` : '';
  return sql`(select * from unnest(${sql.join(arrays)}) as t (${sql.raw(columns.join())}) ${sql.raw(impatience)}) as input`;
}

/** The columns, for the list of an `insert`. */
export function namesOf(types: object): RawBuilder<unknown> {
  return sql.raw(Object.keys(types).join());
}

/** JSON would carry half a surrogate pair into SQLite as bytes that are no UTF-8. */
function wellFormed(value: unknown): unknown {
  return typeof value === 'string' ? value.toWellFormed() : value;
}
