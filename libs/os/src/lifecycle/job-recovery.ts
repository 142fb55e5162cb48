import {
  type BeforeApplicationShutdown,
  Injectable,
  Logger,
  type OnApplicationBootstrap,
} from '@nestjs/common';
import { messageOf, repeat, within } from '@world/common';
import {
  describeLoss,
  Dispatcher,
  type Ending,
  interrupted,
  type Invocation,
  type Loss,
  notRun,
  type Outcome,
  refOf,
} from '@world/jobs';
import { DatabaseUnavailableError, type JobRow, Store } from '@world/store';
import { Metrics } from '../telemetry';
import { recordOf } from './job-record';
import { Ledger } from './ledger';
import { hasDiedHere, THIS_OWNER } from './owner';

const RENEW_EVERY_MS = 1500;
const ORPHANED_AFTER_MS = 5000;

/** Sees to it that every job has a living owner, which records its ending however that comes. */
@Injectable()
export class JobRecovery implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly logger = new Logger('Jobs');
  private readonly owned = new Map<string, { invocation: Invocation; outcome: Promise<Outcome> }>();
  /** Endings that came while the database was away. */
  private readonly unrecorded = new Map<Invocation, Ending>();
  private stop?: () => void;

  constructor(
    private readonly store: Store,
    private readonly ledger: Ledger,
    private readonly dispatcher: Dispatcher,
    private readonly metrics: Metrics,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    this.adopt((await this.store.jobs.underWay(Date.now())).filter(({ watcher }) => hasDiedHere(watcher)));
    const onError = (error: unknown) => this.logger.debug(String(error));
    this.stop = repeat(RENEW_EVERY_MS, () => this.renewAndAdopt(), onError);
  }

  async beforeApplicationShutdown(): Promise<void> {
    this.stop?.();
    await this.dispatcher.close();
    // Jobs that were just cancelled get their ending written. Those on workers are left for another owner.
    await within(200, this.idle());
  }

  /** Gives the outcome that the ledger then holds, or what is known if it cannot be told yet. */
  own(invocation: Invocation, ending: Promise<Ending>): Promise<Outcome> {
    const outcome = ending
      .then(async (end) => {
        const known = await this.conclude(invocation, end).catch((error: unknown) =>
          this.defer(invocation, end, error),
        );
        this.metrics.countOutcome(invocation, known);
        return known;
      })
      .finally(() => this.owned.delete(invocation.id));
    this.owned.set(invocation.id, { invocation, outcome });
    return outcome;
  }

  /** Resolves when this process owns no job. */
  async idle(): Promise<void> {
    while (this.owned.size > 0) await Promise.allSettled([...this.owned.values()].map((job) => job.outcome));
  }

  /** Only the ledger can tell that a write never started on any worker. */
  private async conclude(invocation: Invocation, ending: Ending): Promise<Outcome> {
    const { outcome, loss = 'crashed' }: { outcome?: Outcome; loss?: Loss } = ending;
    if (outcome?.recorded) return outcome;
    if (outcome && !outcome.neverRan) return this.ledger.end(invocation, 'finish', outcome);

    const cause = describeLoss(loss, refOf(invocation).queue);
    const unstarted = outcome ?? notRun(cause);
    if (await this.ledger.record(invocation, 'callOff', unstarted)) return unstarted;
    const dequeue = () => this.dispatcher.cancel(refOf(invocation)).catch(() => false);
    return invocation.effect === 'read' && (outcome || loss === 'cancelled' || (await dequeue()))
      ? this.ledger.end(invocation, 'finish', unstarted)
      : this.ledger.end(invocation, 'presume', interrupted(invocation, cause));
  }

  private defer(invocation: Invocation, end: Ending, error: unknown): Outcome {
    this.logger.warn(`Job ${invocation.id} is not recorded yet: ${String(error)}`);
    if (error instanceof DatabaseUnavailableError) this.unrecorded.set(invocation, end);
    return 'outcome' in end && !end.outcome.neverRan
      ? end.outcome
      : interrupted(invocation, messageOf(error));
  }

  private async renewAndAdopt(): Promise<void> {
    const ids = [...this.owned].filter(([, job]) => this.ledger.hasRow(job.invocation)).map(([id]) => id);
    await this.store.jobs.renewOwner(ids, THIS_OWNER);
    for (const [invocation, ending] of this.unrecorded) {
      await this.conclude(invocation, ending);
      this.unrecorded.delete(invocation);
    }
    this.adopt(await this.store.jobs.underWay(Date.now() - ORPHANED_AFTER_MS));
  }

  private adopt(rows: readonly JobRow[]): void {
    for (const { invocation } of rows.filter(({ id }) => !this.owned.has(id)).map(recordOf)) {
      // Its agent may never have had an answer.
      this.store.notices.owe(invocation.id, { unlessAwaited: true }).catch(() => {});
      void this.own(
        invocation,
        new Promise((onEnd) => this.dispatcher.subscribe(refOf(invocation), { onEnd })),
      );
    }
  }
}
