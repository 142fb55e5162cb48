import { Injectable, Logger, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { DAY_MS, formatDay, repeat } from '@world/common';
import { Settings } from '@world/config';
import { Store } from '@world/store';
import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { ApprovalsService } from './approvals.service';

const USAGE_KEPT_DAYS = 400;
/** Until then, a worker that was only frozen can still settle its reservation at the real cost. */
const RESERVATION_KEPT_MS = 60_000;
export const JOBS_KEPT_MS = 7 * DAY_MS;
export const MESSAGES_KEPT_MS = 30 * DAY_MS;

/** Lets old things go, and indexes the audit. Every process does so, which is harmless. */
@Injectable()
export class Housekeeping implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly logger = new Logger('Housekeeping');
  private readonly closing = new AbortController();
  private stop?: () => void;

  constructor(
    private readonly settings: Settings,
    private readonly store: Store,
    private readonly approvals: ApprovalsService,
  ) {}

  onApplicationBootstrap(): void {
    const warn = (error: unknown) => this.stop && this.logger.warn(String(error));
    this.stop = repeat(60_000, () => this.tidy(), warn);
    this.tidy().catch(warn);
  }

  onModuleDestroy(): void {
    this.stop?.();
    this.stop = undefined;
    this.closing.abort();
  }

  private async tidy(): Promise<void> {
    await this.approvals.expire();
    await this.store.attempts.prune();
    await this.store.images.removeExpired();
    await this.store.blobs.removeExpired();
    while (await this.store.pageCopies.prune()) await yieldToOthers();
    while (await this.store.reservations.settleAbandoned(Date.now() - RESERVATION_KEPT_MS)) {
      await yieldToOthers();
    }
    while (await this.store.usage.prune(formatDay(Date.now() - USAGE_KEPT_DAYS * DAY_MS))) {
      await yieldToOthers();
    }
    while (await this.store.jobs.prune(Date.now() - JOBS_KEPT_MS)) await yieldToOthers();
    while (await this.store.messages.prune(Date.now() - MESSAGES_KEPT_MS)) await yieldToOthers();
    while (await this.store.runs.prune(Date.now() - this.settings.storage.runDays * DAY_MS)) {
      await yieldToOthers();
    }
    while (await this.store.audit.prune(Date.now() - this.settings.storage.auditDays * DAY_MS)) {
      await yieldToOthers();
    }
    await this.store.audit.buildIndexes(this.settings.storage.databaseUrl, this.closing.signal);
  }
}
