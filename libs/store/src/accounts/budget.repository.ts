import { sql } from 'kysely';
import type { Database, Dialect } from '../database';
import { type Budget, openBudgets, takeFromAll } from './budget-statements';
import type { BudgetTables } from './budget.tables';

export interface Exhaustion<B extends Budget> {
  budget: B;
  freeAt: number;
}

export interface OpenPeriod {
  used: number;
  endsAt: number;
}

/** A command that came at the same moment may have opened the period with a slightly later time. */
const CLOCK_SLACK_MS = 500;

/** Counts commands per key and period. A period opens with the first command that finds none open. */
export class BudgetRepository {
  constructor(
    private readonly db: Database,
    private readonly dialect: Dialect,
  ) {}

  /** Finds the used-up budget that will be the last to have room again. */
  async findExhausted<B extends Budget>(
    accountId: string,
    budgets: readonly B[],
    now = Date.now(),
  ): Promise<Exhaustion<B> | undefined> {
    const rows = await this.db
      .selectFrom('budgets')
      .selectAll()
      .where('account_id', '=', accountId)
      .where(
        'pattern',
        'in',
        budgets.map(({ pattern }) => pattern),
      )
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

  /** For each of these budgets or caps, its open period if it has one. */
  async openPeriods(
    budgets: readonly (Budget & { accountId: string })[],
  ): Promise<(OpenPeriod | undefined)[]> {
    const wanted = budgets.map(({ accountId, pattern }) => sql`(${accountId}, ${pattern})`);
    const { rows } = await sql<BudgetTables['budgets']>`
      select budgets.* from (values ${sql.join(wanted)}) as wanted
      join budgets on account_id = column1 and pattern = column2 where used > 0`.execute(this.db);
    return budgets.map(({ accountId, pattern, periodMs }) => {
      const row = rows.find((each) => each.account_id === accountId && each.pattern === pattern);
      const period = row && { used: row.used, endsAt: row.opened_at + periodMs };
      return period && period.endsAt > Date.now() ? period : undefined;
    });
  }

  /** Takes one from every budget, or from none: then it answers as `findExhausted` does. */
  async spend<B extends Budget>(
    accountId: string,
    budgets: readonly B[],
    now = Date.now(),
  ): Promise<Exhaustion<B> | undefined> {
    const charges = budgets.map((budget) => ({ ...budget, amount: 1 }));
    const take = takeFromAll(this.dialect, accountId, charges, now);
    while ((await take.execute(this.db)).rows.length === 0) {
      const exhausted = await this.findExhausted(accountId, budgets, now);
      if (exhausted) return exhausted;
      // Either a budget has no row yet, or a refund has just made room.
      await openBudgets(this.db, accountId, budgets, now);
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
}
