import { type BeforeApplicationShutdown, Injectable, Logger } from '@nestjs/common';
import { repeat } from '@world/common';
import type { Invocation, Outcome } from '@world/jobs';
import {
  AUDIT_ROWS_PER_INSERT,
  type AuditFilter,
  type AuditRow,
  Store,
  type StoredAuditRow,
} from '@world/store';
import { auditRowOf, type Change, changeRowOf } from './audit-rows';

const WRITE_EVERY_MS = 50;
const MOST_ROWS_WAITING = 100_000;

/** Audits, in batches, the commands that have no row in the ledger. The ledger audits the others as they end. */
@Injectable()
export class AuditTrail implements BeforeApplicationShutdown {
  private readonly logger = new Logger('Audit');
  private stopWriting?: () => void;
  private readonly waiting: AuditRow[] = [];
  private failing = false;

  constructor(private readonly store: Store) {}

  add(invocation: Invocation, outcome: Outcome): void {
    if (this.waiting.length < MOST_ROWS_WAITING) this.waiting.push(auditRowOf(invocation, outcome));
    this.keepWriting();
  }

  /** Writes it at once, after the commands that came before it. While the database is down, it waits in memory. */
  async addChange(operator: string, change: Change): Promise<void> {
    const row = changeRowOf(operator, change);
    try {
      await this.write();
      await this.store.audit.add([row]);
    } catch (error) {
      this.warn(error);
      this.waiting.push(row);
      this.keepWriting();
    }
  }

  async list(filter: AuditFilter & { limit: number }): Promise<StoredAuditRow[]> {
    await this.write();
    return this.store.audit.list(filter);
  }

  /** Every match, of which only one batch is in memory at a time. */
  async *scan(filter: AuditFilter, size: number): AsyncGenerator<StoredAuditRow[]> {
    await this.write();
    yield* this.store.audit.scan(filter, size);
  }

  async beforeApplicationShutdown(): Promise<void> {
    this.stopWriting?.();
    await this.write().catch((error: unknown) => this.warn(error));
  }

  private keepWriting(): void {
    this.stopWriting ??= repeat(
      WRITE_EVERY_MS,
      () => this.writeOrStop(),
      (error) => this.warn(error),
    );
  }

  /** Stops the timer when no rows wait, so that an idle process does not wake up. */
  private async writeOrStop(): Promise<void> {
    if (this.waiting.length > 0) return this.write();
    this.stopWriting?.();
    this.stopWriting = undefined;
  }

  private async write(): Promise<void> {
    for (let left = this.waiting.length; left > 0 && this.waiting.length > 0; left -= AUDIT_ROWS_PER_INSERT) {
      const rows = this.waiting.splice(0, AUDIT_ROWS_PER_INSERT);
      await this.store.audit.add(rows).catch((error: unknown) => {
        this.waiting.unshift(...rows);
        this.keepWriting();
        throw error;
      });
      this.failing = false;
    }
  }

  private warn(error: unknown): void {
    if (!this.failing) {
      this.logger.warn(`Keeping up to ${MOST_ROWS_WAITING} audit rows in memory: ${String(error)}`);
    }
    this.failing = true;
  }
}
