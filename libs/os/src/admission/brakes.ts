import { Injectable } from '@nestjs/common';
import type { Outcome } from '@world/jobs';
import { Store } from '@world/store';
import type { Account } from '../accounts/account';
import type { Entry } from '../registry/catalogue';
import { formatDuration, formatTime } from '../support/text';
import { Payment } from './payment';
import { denial, outOfScope } from './standing';

const MINUTE_MS = 60_000;

/** A key's scope and budgets. */
@Injectable()
export class Brakes {
  constructor(private readonly store: Store) {}

  checkScope(account: Account, entry: Entry): Outcome | undefined {
    return account.allows(entry) ? undefined : outOfScope(entry.environment, entry.spec.name);
  }

  async pay(account: Account, entry: Entry, names = entry.names): Promise<Payment> {
    const budgets = account.budgetsFor(names, { byNameOnly: entry.basic });
    if (budgets.length === 0) return Payment.FREE;
    const paidAt = Date.now();
    const exhausted = await this.store.budgets.spend(account.id, budgets, paidAt);
    if (!exhausted) {
      return new Payment(undefined, () => this.store.budgets.refund(account.id, budgets, paidAt));
    }

    const { budget, freeAt } = exhausted;
    const time = formatTime(Math.ceil(freeAt / MINUTE_MS) * MINUTE_MS);
    const when =
      budget.count > 0 ? ` It is free again in ${formatDuration(freeAt - Date.now())}, at ${time}.` : '';
    return new Payment(denial(`this key has used its budget of ${budget.label}.${when}`));
  }
}
