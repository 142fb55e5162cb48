import { Injectable } from '@nestjs/common';
import { batched, within } from '@world/common';
import { Store } from '@world/store';
import { AccountsService } from '../policy';
import { type Cap, capsOf, SpendCapError } from './caps';
import type { Payer } from './cost';

const PATIENCE_MS = 1000;

/** Finds the caps that apply to a call. They are read afresh, so that a new cap holds at once on every worker. */
@Injectable()
export class CapsService {
  private readonly read = batched(async (payers: readonly Payer[]) => {
    const spends = await this.store.caps.of(
      payers.map(({ accountId }) => accountId),
      payers.map(({ agent }) => agent.id),
    );
    return payers.map(({ accountId, agent }) => [
      ...capsOf(spends.get(accountId)),
      ...capsOf(spends.get(agent.id), agent.id),
    ]);
  });

  constructor(
    private readonly store: Store,
    private readonly accounts: AccountsService,
  ) {}

  async of(payer: Payer): Promise<Cap[]> {
    const reading = this.read(payer);
    const caps = await within(PATIENCE_MS, reading).catch(() => undefined);
    if (caps) return caps;
    // A key that had no caps when it was last seen need not fail with the database.
    const account = await this.accounts.byId(payer.accountId);
    return account && !account.hasSpendCaps ? [] : reading;
  }

  /**
   * Reads the caps again for a call that has waited. Revoking a key removes its caps, so the call is then refused and
   * not left unlimited.
   */
  async again(payer: Payer): Promise<Cap[]> {
    const caps = await this.read(payer);
    if (caps.length > 0 || (await this.accounts.latest(payer.accountId))) return caps;
    throw new SpendCapError('This key has been revoked.');
  }
}
