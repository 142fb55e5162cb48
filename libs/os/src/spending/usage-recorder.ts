import { Injectable, Logger, type OnApplicationShutdown } from '@nestjs/common';
import { batched, retry, within } from '@world/common';
import {
  type Cost,
  DatabaseUnavailableError,
  type Reservation,
  Store,
  usageKeyOf,
  type UsageRow,
} from '@world/store';
import { CapsService } from './caps.service';
import type { Payer } from './cost';
import { Reservations } from './reservations';

/** How long an answer that has been paid for waits for its count to be written. */
const PATIENCE_MS = 1000;
const RETRY_MS = 1000;
const MOST_WAITING = 100_000;
const SHUTDOWN_MS = 3000;

type Persist = <Result>(write: () => Promise<Result>) => Promise<Result>;

/** Writes down what calls cost. In an outage it keeps the counts in memory, and tries again. */
@Injectable()
export class UsageRecorder implements OnApplicationShutdown {
  private readonly logger = new Logger('Spending');
  private readonly writing = new Set<Promise<void>>();
  private isClosed = false;
  /** Calls that end together share one statement. */
  private readonly addUsage = batched(async (costs: readonly Cost[]) => {
    const rows = new Map<string, UsageRow>();
    for (const cost of costs) rows.set(usageKeyOf(cost), withCall(rows.get(usageKeyOf(cost)), cost));
    await this.store.usage.add([...rows.values()]);
    return costs.map(() => undefined);
  });

  constructor(
    private readonly store: Store,
    private readonly caps: CapsService,
    private readonly reservations: Reservations,
  ) {}

  /** Settles a call's reservation, if it has one, and counts the call unless it was free. Never rejects. */
  record(cost: Cost, reservation?: Reservation): Promise<void> {
    return this.track(async (persist) => {
      // A reservation that was given up as lost has already been counted in full.
      if (reservation && !(await persist(() => this.reservations.settle(reservation, cost)))) return;
      if (cost.input_tokens + cost.output_tokens > 0) await persist(() => this.addUsage(cost));
    });
  }

  /** The same for a call that was made with no reservation, whatever its payer's caps. */
  recordUnreserved(payer: Payer, cost: Cost): Promise<void> {
    return this.track(async (persist) => {
      const caps = await persist(() => this.caps.of(payer));
      if (caps.length > 0) await persist(() => this.store.reservations.charge(caps, cost));
      await persist(() => this.addUsage(cost));
    });
  }

  async onApplicationShutdown(): Promise<void> {
    if (this.writing.size > 0) await within(SHUTDOWN_MS, Promise.all(this.writing));
    this.isClosed = true;
  }

  /** Resolves when the writes are done, or as soon as one has to be tried again. They then go on. */
  private track(writeAll: (persist: Persist) => Promise<void>): Promise<void> {
    const firstTry = new Promise<void>((resolve) => {
      const delayAfter = (error: unknown) => {
        resolve();
        const mayWait = !this.isClosed && this.writing.size <= MOST_WAITING;
        return error instanceof DatabaseUnavailableError && mayWait ? RETRY_MS : undefined;
      };
      const writing: Promise<void> = writeAll((write) => retry(write, delayAfter))
        .then(resolve, (error: unknown) =>
          this.logger.error(`A model call was not counted: ${String(error)}`),
        )
        .finally(() => this.writing.delete(writing));
      this.writing.add(writing);
    });
    return within(PATIENCE_MS, firstTry);
  }
}

function withCall(row: UsageRow | undefined, cost: Cost): UsageRow {
  if (!row) return { ...cost, calls: 1 };
  return {
    ...row,
    calls: row.calls + 1,
    input_tokens: row.input_tokens + cost.input_tokens,
    output_tokens: row.output_tokens + cost.output_tokens,
    nano_usd: row.nano_usd === null || cost.nano_usd === null ? null : row.nano_usd + cost.nano_usd,
  };
}
