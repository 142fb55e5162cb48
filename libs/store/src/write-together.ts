import { type InsertQueryBuilder, type RawBuilder, sql, type UpdateQueryBuilder } from 'kysely';
import type { Database, Dialect } from './database';
import type { Schema } from './schema';

type Write<Table extends keyof Schema, Row> =
  InsertQueryBuilder<Schema, Table, Row> | UpdateQueryBuilder<Schema, Table, Table, Row> | RawBuilder<Row>;

/**
 * Makes two writes, both or neither, and gives the rows that the first returns. The second reads those as `written`.
 * On PostgreSQL they are one statement: an open transaction would keep its locks while its process is frozen.
 */
export async function writeTogether<Table extends keyof Schema, Row extends object>(
  db: Database,
  dialect: Dialect,
  first: Write<Table, Row>,
  second: RawBuilder<unknown>,
): Promise<Row[]> {
  if (dialect === 'postgres') {
    const both = sql<Row>`with written as (${first}), followed as (${second}) select * from written`;
    return (await both.execute(db)).rows;
  }
  return db.transaction().execute(async (transaction) => {
    const { rows } = await sql<Row>`${first}`.execute(transaction);
    if (!rows[0]) return rows;
    const columns = sql.join(Object.keys(rows[0]).map((name) => sql.id(name)));
    const values = sql.join(rows.map((row) => sql`(${sql.join(Object.values(row))})`));
    await sql`with written (${columns}) as (values ${values}) ${second}`.execute(transaction);
    return rows;
  });
}

/** Makes a subquery lock its rows and see their latest values. SQLite has one writer at a time, and needs no lock. */
export function forUpdate(dialect: Dialect): RawBuilder<unknown> {
  return sql.raw(dialect === 'postgres' ? 'for update' : '');
}
