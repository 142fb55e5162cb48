import { type BeforeApplicationShutdown, Injectable, Logger } from '@nestjs/common';
import { type Outcome, repeat } from '@world/jobs';
import { type AuditFilter, type AuditRow, Store } from '@world/store';
import type { Invocation } from '../execution/invocation';
import { auditRowOf } from './audit-row';

const WRITE_EVERY_MS = 50;
const MOST_ROWS_WAITING = 100_000;

/** Audits, in batches, the commands that have no row in the ledger. The ledger audits the others as they end. */
@Injectable()
export class AuditTrail implements BeforeApplicationShutdown {
  private readonly logger = new Logger('Audit');
  private readonly stopWriting = repeat(
    WRITE_EVERY_MS,
    () => this.write(),
    (error) => this.warn(error),
  );
  private waiting: AuditRow[] = [];
  private failing = false;

  constructor(private readonly store: Store) {}

  add(invocation: Invocation, outcome: Outcome): void {
    if (this.waiting.length < MOST_ROWS_WAITING) this.waiting.push(auditRowOf(invocation, outcome));
  }

  async list(filter: AuditFilter): Promise<(AuditRow & { id: number })[]> {
    await this.write();
    return this.store.audit.list(filter);
  }

  async beforeApplicationShutdown(): Promise<void> {
    this.stopWriting();
    await this.write().catch((error: unknown) => this.warn(error));
  }

  private async write(): Promise<void> {
    const rows = this.waiting;
    if (rows.length === 0) return;
    this.waiting = [];
    try {
      await this.store.audit.add(rows);
      this.failing = false;
    } catch (error) {
      this.waiting = rows.concat(this.waiting);
      throw error;
    }
  }

  private warn(error: unknown): void {
    if (!this.failing) {
      this.logger.warn(`Keeping up to ${MOST_ROWS_WAITING} audit rows in memory: ${String(error)}`);
    }
    this.failing = true;
  }
}
