import { Injectable, Logger, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Dispatcher, type Ending, type Loss, type Outcome, repeat } from '@world/jobs';
import { DatabaseUnavailableError, type JobRow, Store } from '@world/store';
import { Metrics } from '../audit/metrics';
import { interrupted, type Invocation, notRun, refOf } from '../execution/invocation';
import { recordOf } from '../ledger/job-record';
import { Ledger } from '../ledger/ledger';
import { hasDiedHere, THIS_WATCHER } from '../ledger/watcher-id';

const WATCH_EVERY_MS = 1500;
const ORPHANED_AFTER_MS = 5000;

const LOSSES: Record<Loss, (queue: string) => string> = {
  'no-worker': (queue) =>
    `No worker is taking the ${queue} queue (the operator can start one with "world worker").`,
  cancelled: () => 'It was cancelled.',
  removed: () => 'Its job was removed from the queue.',
  crashed: () => 'The process that held its job stopped, or lost the database.',
  unreachable: () => 'Redis stopped answering while it was under way.',
};

export function describeLoss(loss: Loss, { environment }: Invocation): string {
  return LOSSES[loss](environment);
}

/** Sees to it that every job in the ledger gets an ending, also when the gateway that began it is gone. */
@Injectable()
export class Supervisor implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly logger = new Logger('Jobs');
  private readonly watched = new Map<string, Promise<Outcome>>();
  private stopRounds?: () => void;

  constructor(
    private readonly store: Store,
    private readonly ledger: Ledger,
    private readonly dispatcher: Dispatcher,
    private readonly metrics: Metrics,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    this.adopt((await this.store.jobs.underWay(Date.now())).filter(({ watcher }) => hasDiedHere(watcher)));
    this.stopRounds = repeat(
      WATCH_EVERY_MS,
      () => this.makeRound(),
      (error) => this.logger.debug(String(error)),
    );
  }

  onModuleDestroy(): void {
    this.stopRounds?.();
  }

  /** Gives the outcome that the ledger then holds. `settledByWorker` spares a write when all went well. */
  watch(invocation: Invocation, ending: Promise<Ending>, { settledByWorker = false } = {}): Promise<Outcome> {
    const outcome = ending
      .then((end) => this.record(invocation, end, settledByWorker))
      .then((recorded) => {
        this.watched.delete(invocation.id);
        this.metrics.countOutcome(invocation, recorded);
        return recorded;
      });
    this.watched.set(invocation.id, outcome);
    return outcome;
  }

  /** Resolves when no job is left to watch. */
  async idle(): Promise<void> {
    while (this.watched.size > 0) await Promise.all(this.watched.values());
  }

  private async record(invocation: Invocation, ending: Ending, settledByWorker: boolean): Promise<Outcome> {
    try {
      if ('loss' in ending) return await this.recordLoss(invocation, ending.loss);
      if (!settledByWorker || ending.outcome.status !== 'ok') {
        await this.ledger.settle(invocation, ending.outcome);
      }
      return ending.outcome;
    } catch (error) {
      // Unwatched from now on, the job is adopted and recorded once the database is back.
      this.logger.warn(`Job ${invocation.id} is not recorded yet: ${String(error)}`);
      if ('outcome' in ending) return ending.outcome;
      return interrupted(
        invocation,
        error instanceof DatabaseUnavailableError ? error.message : describeLoss(ending.loss, invocation),
      );
    }
  }

  private async recordLoss(invocation: Invocation, loss: Loss): Promise<Outcome> {
    const cause = describeLoss(loss, invocation);
    if (await this.ledger.callOff(invocation, notRun(cause))) return notRun(cause);
    return this.ledger.presume(invocation, interrupted(invocation, cause));
  }

  private async makeRound(): Promise<void> {
    await this.store.jobs.keepWatching([...this.watched.keys()], THIS_WATCHER);
    this.adopt(await this.store.jobs.underWay(Date.now() - ORPHANED_AFTER_MS));
  }

  private adopt(rows: readonly JobRow[]): void {
    for (const { invocation } of rows.filter(({ id }) => !this.watched.has(id)).map(recordOf)) {
      // Its agent may never have had an answer.
      this.store.notices.owe(invocation.id, { unlessAwaited: true }).catch(() => {});
      void this.watch(
        invocation,
        new Promise((onEnd) => this.dispatcher.subscribe(refOf(invocation), { onEnd })),
      );
    }
  }
}
