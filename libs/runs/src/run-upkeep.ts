import { Injectable, Logger, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { repeat } from '@world/common';
import { Settings } from '@world/config';
import { Timers } from '@world/os';
import { Store } from '@world/store';
import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { STEPS_QUEUE } from './runs.service';

const DAY_MS = 86_400_000;

/** In each process that takes steps: wakes the runs whose pause is over, and lets old runs go. */
@Injectable()
export class RunUpkeep implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly logger = new Logger('Runs');
  private stops: (() => void)[] = [];

  constructor(
    private readonly settings: Settings,
    private readonly store: Store,
    private readonly timers: Timers,
  ) {}

  onApplicationBootstrap(): void {
    const every = (ms: number, task: () => Promise<void>) =>
      repeat(
        ms,
        async () => void (this.timers.takes(STEPS_QUEUE) && (await task())),
        (error) => this.logger.debug(String(error)),
      );
    this.stops = [every(1000, () => this.store.runs.wakeResumed()), every(60_000, () => this.prune())];
  }

  onModuleDestroy(): void {
    for (const stop of this.stops) stop();
  }

  private async prune(): Promise<void> {
    const before = Date.now() - this.settings.storage.runDays * DAY_MS;
    while (await this.store.runs.prune(before)) await yieldToOthers();
  }
}
