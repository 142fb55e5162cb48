import { Injectable, Logger, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { repeat } from '@world/common';
import { Settings } from '@world/config';
import { Timers } from '@world/os';
import { Store } from '@world/store';
import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { STEPS_QUEUE } from './runs.service';

const DAY_MS = 86_400_000;

/** Lets old runs go, in each process that takes steps. */
@Injectable()
export class RunPruner implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly logger = new Logger('Runs');
  private stop?: () => void;

  constructor(
    private readonly settings: Settings,
    private readonly store: Store,
    private readonly timers: Timers,
  ) {}

  onApplicationBootstrap(): void {
    const warn = (error: unknown) => this.logger.warn(String(error));
    this.stop = repeat(60_000, () => this.prune(), warn);
  }

  onModuleDestroy(): void {
    this.stop?.();
  }

  private async prune(): Promise<void> {
    if (!this.timers.takes(STEPS_QUEUE)) return;
    const before = Date.now() - this.settings.storage.runDays * DAY_MS;
    while (await this.store.runs.prune(before)) await yieldToOthers();
  }
}
