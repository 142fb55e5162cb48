import { type RawBuilder, sql } from 'kysely';
import type { Database, Dialect } from '../database';
import { forUpdate } from '../write-together';

/** A row of `budgets`, and its limit. */
export interface Budget {
  pattern: string;
  count: number;
  periodMs: number;
}

export interface Charge extends Budget {
  amount: number;
}

export const bigint = (value: number | null) => sql`cast(${value} as bigint)`;

/** Gives each row of `budgets` a value of its own. */
export function byPattern<Item extends { pattern: string }>(
  items: readonly Item[],
  valueOf: (item: Item) => RawBuilder<unknown>,
): RawBuilder<unknown> {
  const cases = items.map((item) => sql`when ${item.pattern} then (${valueOf(item)})`);
  return sql`(case pattern ${sql.join(cases, sql` `)} end)`;
}

/**
 * Takes from every budget or from none, and returns the rows that it changed. One statement, so that no lock outlasts
 * it. Rows are locked in one order, so that two never wait for each other.
 */
export function takeFromAll(dialect: Dialect, accountId: string, charges: readonly Charge[], now: number) {
  const isOver = byPattern(charges, ({ periodMs }) => sql`used = 0 or opened_at <= ${now - periodMs}`);
  const amounts = byPattern(charges, ({ amount }) => bigint(amount));
  const taken = sql`case when ${isOver} then 0 else used end + ${amounts}`;
  const rows = sql`account_id = ${accountId} and pattern in (${sql.join(charges.map(({ pattern }) => pattern))})`;
  return sql<{ pattern: string; opened_at: number }>`
    update budgets set used = ${taken}, opened_at = case when ${isOver} then ${now} else opened_at end
    where ${rows} and ${charges.length} = (
      select count(*) from (
        select 1 from budgets where ${rows} and ${taken} <= ${byPattern(charges, ({ count }) => bigint(count))}
        order by pattern ${forUpdate(dialect)}
      ) as with_room
    )
    returning pattern, opened_at`;
}

/** Makes the rows that are missing. */
export async function openBudgets(
  db: Database,
  accountId: string,
  budgets: readonly Budget[],
  now: number,
): Promise<void> {
  const rows = budgets.map(({ pattern }) => ({ account_id: accountId, pattern, opened_at: now, used: 0 }));
  await db
    .insertInto('budgets')
    .values(rows.sort((a, b) => a.pattern.localeCompare(b.pattern)))
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}
