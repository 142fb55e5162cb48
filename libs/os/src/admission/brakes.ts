import { Injectable } from '@nestjs/common';
import type { Outcome } from '@world/jobs';
import { Store } from '@world/store';
import type { Account } from '../accounts/account';
import { outcomeOf } from '../execution/invocation';
import type { Entry } from '../registry/catalogue';
import { formatDuration, formatTime } from '../support/text';

const MINUTE_MS = 60_000;

/** A key's scope and budgets. Each check gives the denial, or nothing. */
@Injectable()
export class Brakes {
  constructor(private readonly store: Store) {}

  checkScope(account: Account, entry: Entry): Outcome | undefined {
    if (account.allows(entry)) return undefined;
    return outcomeOf(
      'denied',
      `Denied: this key is not allowed to run ${entry.environment} ${entry.spec.name}.`,
      ['help'],
    );
  }

  async spend(account: Account, names: readonly string[]): Promise<Outcome | undefined> {
    const budgets = account.budgetsFor(names);
    const exhausted = budgets.length > 0 && (await this.store.budgets.spend(account.id, budgets));
    if (!exhausted) return undefined;

    const { budget, freeAt } = exhausted;
    const when = `It is free again in ${formatDuration(freeAt - Date.now())}, at ${formatTime(Math.ceil(freeAt / MINUTE_MS) * MINUTE_MS)}.`;
    return outcomeOf(
      'denied',
      `Denied: this key has used its budget of ${budget.label}.${budget.count > 0 ? ` ${when}` : ''}`,
    );
  }

  /** For a command that was paid for and did not start. If this fails, the budget errs on the safe side. */
  async refund(account: Account, names: readonly string[]): Promise<void> {
    await this.store.budgets.refund(account.id, account.budgetsFor(names)).catch(() => {});
  }
}
