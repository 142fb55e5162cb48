import { Injectable } from '@nestjs/common';
import type { Invocation, Outcome } from '@world/jobs';
import { Counter, Histogram, Registry } from 'prom-client';

export const SECONDS_BUCKETS = [0.001, 0.005, 0.025, 0.1, 0.25, 1, 2.5, 10, 30, 120];

/** What this process has seen of commands. */
@Injectable()
export class Metrics {
  readonly registry = new Registry();

  private readonly commands = new Counter({
    name: 'world_commands_total',
    help: 'Commands that ended, by outcome',
    labelNames: ['environment', 'status'],
    registers: [this.registry],
  });

  private readonly corrections = new Counter({
    name: 'world_corrections_total',
    help: 'Messages that were not a clean command: guessed by rule, guessed by model, offered, or not understood',
    labelNames: ['kind'],
    registers: [this.registry],
  });

  private readonly queueWait = new Histogram({
    name: 'world_queue_wait_seconds',
    help: 'Time from accepting a job to starting it',
    labelNames: ['queue'],
    buckets: SECONDS_BUCKETS,
    registers: [this.registry],
  });

  countOutcome({ environment }: Invocation, { status, waitedMs }: Outcome): void {
    this.commands.inc({ environment, status });
    if (waitedMs !== undefined) this.queueWait.observe({ queue: environment }, Math.max(waitedMs, 0) / 1000);
  }

  countCorrection(kind: 'rule' | 'model' | 'offered' | 'not_understood'): void {
    this.corrections.inc({ kind });
  }
}
