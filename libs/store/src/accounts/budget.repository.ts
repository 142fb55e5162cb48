import { sql } from 'kysely';
import type { Database } from '../database';

export interface BudgetTables {
  budgets: { account_id: string; pattern: string; opened_at: number; used: number };
}

export interface Budget {
  pattern: string;
  count: number;
  periodMs: number;
}

export interface Exhaustion<B extends Budget> {
  budget: B;
  freeAt: number;
}

/** A command that came at the same moment may have opened the period with a slightly later time. */
const CLOCK_SLACK_MS = 500;

/** Counts commands per key and period. A period opens with the first command that finds none open. */
export class BudgetRepository {
  constructor(private readonly db: Database) {}

  /** Takes one from every budget, or from none: then it names the one that stays exhausted longest. */
  spend<B extends Budget>(
    accountId: string,
    budgets: readonly B[],
    now = Date.now(),
  ): Promise<Exhaustion<B> | undefined> {
    // One order for all callers, so that two never wait for each other's rows.
    const ordered = budgets.toSorted((a, b) => a.pattern.localeCompare(b.pattern));
    return this.db.transaction().execute(async (tx) => {
      const exhausted: Exhaustion<B>[] = [];
      for (const budget of ordered) {
        const { used, opened_at } = await countOne(tx, accountId, budget, now);
        if (used > budget.count) exhausted.push({ budget, freeAt: opened_at + budget.periodMs });
      }
      if (exhausted.length > 0) await giveBack(tx, accountId, ordered);
      return exhausted.toSorted((a, b) => b.freeAt - a.freeAt)[0];
    });
  }

  /** Undoes `spend` for a command that then did not run, unless its period is over. */
  refund(accountId: string, budgets: readonly Budget[], spentAt: number): Promise<void> {
    return giveBack(this.db, accountId, budgets, spentAt + CLOCK_SLACK_MS);
  }
}

function countOne(db: Database, accountId: string, { pattern, periodMs }: Budget, now: number) {
  const isOver = sql`(budgets.used = 0 or budgets.opened_at <= ${now - periodMs})`;
  return db
    .insertInto('budgets')
    .values({ account_id: accountId, pattern, opened_at: now, used: 1 })
    .onConflict((conflict) =>
      conflict.columns(['account_id', 'pattern']).doUpdateSet({
        used: sql`case when ${isOver} then 1 else budgets.used + 1 end`,
        opened_at: sql`case when ${isOver} then excluded.opened_at else budgets.opened_at end`,
      }),
    )
    .returning(['used', 'opened_at'])
    .executeTakeFirstOrThrow();
}

async function giveBack(
  db: Database,
  accountId: string,
  budgets: readonly Budget[],
  openedBy = Number.MAX_SAFE_INTEGER,
): Promise<void> {
  for (const { pattern } of budgets) {
    await db
      .updateTable('budgets')
      .set((eb) => ({ used: eb('used', '-', 1) }))
      .where('account_id', '=', accountId)
      .where('pattern', '=', pattern)
      .where('used', '>', 0)
      .where('opened_at', '<=', openedBy)
      .execute();
  }
}
