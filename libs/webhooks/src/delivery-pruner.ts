import { Injectable, Logger, type OnModuleDestroy } from '@nestjs/common';
import { DAY_MS, repeat } from '@world/common';
import { Store } from '@world/store';
import { setImmediate as yieldToOthers } from 'node:timers/promises';

const KEPT_MS = 7 * DAY_MS;
/** For each webhook. */
const MOST = { pending: 10_000, delivered: 1000, failed: 1000 };
const TOO_MANY = `It was given up, since ${MOST.pending} newer deliveries were waiting.`;

/** Bounds the deliveries. Every process does so, since they pile up when no worker sends them. */
@Injectable()
export class DeliveryPruner implements OnModuleDestroy {
  private readonly logger = new Logger('Webhooks');
  private readonly stop = repeat(
    60_000,
    () => this.prune(),
    (error) => this.logger.warn(String(error)),
  );

  constructor(private readonly store: Store) {}

  onModuleDestroy(): void {
    this.stop();
  }

  private async prune(): Promise<void> {
    const { deliveries } = this.store.webhooks;
    for (const { id } of await this.store.webhooks.list()) {
      const givenUp = await inBatches(() => deliveries.giveUpBeyond(id, MOST.pending, TOO_MANY));
      if (givenUp > 0) {
        this.logger.warn(`${id} has too many deliveries waiting, so ${givenUp} were given up.`);
      }
      await inBatches(() => deliveries.pruneBeyond(id, 'delivered', MOST.delivered));
      await inBatches(() => deliveries.pruneBeyond(id, 'failed', MOST.failed));
    }
    await inBatches(() => deliveries.pruneBefore(Date.now() - KEPT_MS));
  }
}

async function inBatches(batch: () => Promise<number>): Promise<number> {
  let total = 0;
  for (let count; (count = await batch()) > 0; total += count) await yieldToOthers();
  return total;
}
