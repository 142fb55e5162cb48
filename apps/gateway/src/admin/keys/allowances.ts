import { Injectable } from '@nestjs/common';
import type { Allowance } from '@world/admin-api';
import { batched } from '@world/common';
import { NANO_PER_USD, parseRate, type Rate } from '@world/config';
import { capsOf } from '@world/os';
import { type AccountRules, Store } from '@world/store';
import { timeOf } from '../times';

type Limit = Rate & Pick<Allowance, 'unit' | 'rate'> & { pattern: string };

/** Tells how much of budgets and spending caps is used. Reads of one moment share a query. */
@Injectable()
export class Allowances {
  private readonly periodOf = batched((limits: readonly (Limit & { accountId: string })[]) =>
    this.store.budgets.openPeriods(limits),
  );

  constructor(private readonly store: Store) {}

  /** Those of a key, or with `agentId` those of one of its agents. */
  of(accountId: string, { budgets = {}, spend }: AccountRules, agentId?: string): Promise<Allowance[]> {
    const commands = Object.entries(budgets).map(([pattern, rate]): Limit => ({
      ...parseRate(rate)!,
      unit: 'commands',
      pattern,
      rate,
    }));
    return Promise.all(
      [...commands, ...capsOf(spend, agentId)].map((limit) => this.measure(accountId, limit)),
    );
  }

  private async measure(accountId: string, limit: Limit): Promise<Allowance> {
    const { unit, pattern, rate, count } = limit;
    const period = await this.periodOf({ ...limit, accountId });
    const scale = unit === 'usd' ? NANO_PER_USD : 1;
    return {
      unit,
      pattern: unit === 'commands' ? pattern : null,
      rate,
      limit: count / scale,
      used: (period?.used ?? 0) / scale,
      resets_at: timeOf(period?.endsAt),
    };
  }
}
