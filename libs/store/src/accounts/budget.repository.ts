import { type RawBuilder, sql } from 'kysely';
import type { Database, Dialect } from '../database';
import { forUpdate } from '../write-together';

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
  constructor(
    private readonly db: Database,
    private readonly dialect: Dialect,
  ) {}

  /** Of those that are used up, the one that stays so longest. */
  async findExhausted<B extends Budget>(
    accountId: string,
    budgets: readonly B[],
    now = Date.now(),
  ): Promise<Exhaustion<B> | undefined> {
    const rows = await this.db
      .selectFrom('budgets')
      .selectAll()
      .where('account_id', '=', accountId)
      .execute();
    return budgets
      .flatMap((budget) => {
        const open = rows.find(
          (row) => row.pattern === budget.pattern && row.opened_at > now - budget.periodMs,
        );
        const { used, opened_at } = open ?? { used: 0, opened_at: now };
        return used >= budget.count ? [{ budget, freeAt: opened_at + budget.periodMs }] : [];
      })
      .sort((a, b) => b.freeAt - a.freeAt)[0];
  }

  /** Takes one from every budget, or from none: then it answers as `findExhausted` does. */
  async spend<B extends Budget>(
    accountId: string,
    budgets: readonly B[],
    now = Date.now(),
  ): Promise<Exhaustion<B> | undefined> {
    while (!(await this.takeFromAll(accountId, budgets, now))) {
      const exhausted = await this.findExhausted(accountId, budgets, now);
      if (exhausted) return exhausted;
      // Either a budget has no row yet, or a refund has just made room.
      const rows = budgets.map(({ pattern }) => ({
        account_id: accountId,
        pattern,
        opened_at: now,
        used: 0,
      }));
      await this.db
        .insertInto('budgets')
        .values(rows.sort((a, b) => a.pattern.localeCompare(b.pattern)))
        .onConflict((conflict) => conflict.doNothing())
        .execute();
    }
    return undefined;
  }

  /** Undoes `spend` for a command that then did not run, unless its period is over. */
  async refund(accountId: string, patterns: readonly string[], spentAt: number): Promise<void> {
    for (const pattern of patterns) {
      await this.db
        .updateTable('budgets')
        .set((eb) => ({ used: eb('used', '-', 1) }))
        .where('account_id', '=', accountId)
        .where('pattern', '=', pattern)
        .where('used', '>', 0)
        .where('opened_at', '<=', spentAt + CLOCK_SLACK_MS)
        .execute();
    }
  }

  /** One statement, so that no lock outlasts it. Rows are locked in one order, so that two never wait for each other. */
  private async takeFromAll(accountId: string, budgets: readonly Budget[], now: number): Promise<boolean> {
    if (budgets.some(({ count }) => count === 0)) return false;
    const each = (condition: (budget: Budget) => RawBuilder<unknown>) => {
      const cases = budgets.map((budget) => sql`(pattern = ${budget.pattern} and (${condition(budget)}))`);
      return sql`(${sql.join(cases, sql` or `)})`;
    };
    const isOver = each(({ periodMs }) => sql`used = 0 or opened_at <= ${now - periodMs}`);
    const hasRoom = each(
      ({ count, periodMs }) => sql`used < cast(${count} as bigint) or opened_at <= ${now - periodMs}`,
    );
    const { numAffectedRows } = await sql`
      update budgets set
        used = case when ${isOver} then 1 else used + 1 end,
        opened_at = case when ${isOver} then ${now} else opened_at end
      where account_id = ${accountId} and pattern in (${sql.join(budgets.map(({ pattern }) => pattern))})
        and ${budgets.length} = (
          select count(*) from (
            select 1 from budgets where account_id = ${accountId} and ${hasRoom}
            order by pattern ${forUpdate(this.dialect)}
          ) as with_room
        )`.execute(this.db);
    return Boolean(numAffectedRows);
  }
}
