import { Injectable, Logger, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { repeat } from '@world/common';
import { type JobRow, Store } from '@world/store';
import { recordOf } from './job-record';
import { Launcher } from './launcher';
import { Ledger } from './ledger';
import { hasDiedHere, THIS_OWNER } from './owner';

const RENEW_EVERY_MS = 1500;
const ORPHANED_AFTER_MS = 5000;

/** Sees to it that every job in the ledger has a living owner, and so gets an ending. */
@Injectable()
export class JobRecovery implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly logger = new Logger('Jobs');
  private stop?: () => void;

  constructor(
    private readonly store: Store,
    private readonly ledger: Ledger,
    private readonly launcher: Launcher,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    this.adopt((await this.store.jobs.underWay(Date.now())).filter(({ watcher }) => hasDiedHere(watcher)));
    this.stop = repeat(
      RENEW_EVERY_MS,
      () => this.renewAndAdopt(),
      (error) => this.logger.debug(String(error)),
    );
  }

  onModuleDestroy(): void {
    this.stop?.();
  }

  private async renewAndAdopt(): Promise<void> {
    const stored = [...this.launcher.owned.values()].filter(({ invocation }) =>
      this.ledger.hasRow(invocation),
    );
    await this.store.jobs.renewOwner(
      stored.map(({ invocation }) => invocation.id),
      THIS_OWNER,
    );
    this.adopt(await this.store.jobs.underWay(Date.now() - ORPHANED_AFTER_MS));
  }

  private adopt(rows: readonly JobRow[]): void {
    for (const { invocation } of rows.filter(({ id }) => !this.launcher.owned.has(id)).map(recordOf)) {
      // Its agent may never have had an answer.
      this.store.notices.owe(invocation.id, { unlessAwaited: true }).catch(() => {});
      this.launcher.adopt(invocation);
    }
  }
}
