import { type InsertQueryBuilder, type RawBuilder, sql, type UpdateQueryBuilder } from 'kysely';
import type { Database, Dialect } from './database';
import type { Schema } from './schema';

type Write<Table extends keyof Schema, Row> =
  InsertQueryBuilder<Schema, Table, Row> | UpdateQueryBuilder<Schema, Table, Table, Row> | RawBuilder<Row>;

/** A write that reads the rows of the first as `written`, and changes nothing if there are none. */
export type FollowingWrite = RawBuilder<unknown>;

/** SQLite's driver would bind the number 1 as 1.0. */
const exact = (value: unknown) => (Number.isInteger(value) ? BigInt(value as number) : value);

/**
 * Makes several writes, all or none, and gives the rows that the first returns. No two may change the same row.
 * On PostgreSQL they are one statement: an open transaction would keep its locks while its process is frozen.
 */
export async function writeTogether<Table extends keyof Schema, Row extends object>(
  db: Database,
  dialect: Dialect,
  first: Write<Table, Row>,
  ...following: readonly FollowingWrite[]
): Promise<Row[]> {
  if (following.length === 0) return (await sql<Row>`${first}`.execute(db)).rows;
  if (dialect === 'postgres') {
    const rest = following.map((write, index) => sql`${sql.raw(`followed${index}`)} as (${write})`);
    const all = sql<Row>`with written as (${first}), ${sql.join(rest)} select * from written`;
    return (await all.execute(db)).rows;
  }
  return db.transaction().execute(async (transaction) => {
    const { rows } = await sql<Row>`${first}`.execute(transaction);
    if (!rows[0]) return rows;
    const columns = sql.join(Object.keys(rows[0]).map((name) => sql.id(name)));
    const values = sql.join(rows.map((row) => sql`(${sql.join(Object.values(row).map(exact))})`));
    for (const write of following) {
      await sql`with written (${columns}) as (values ${values}) ${write}`.execute(transaction);
    }
    return rows;
  });
}

/** Makes a subquery lock its rows and see their latest values. SQLite has one writer at a time, and needs no lock. */
export function forUpdate(dialect: Dialect): RawBuilder<unknown> {
  return sql.raw(dialect === 'postgres' ? 'for update' : '');
}
