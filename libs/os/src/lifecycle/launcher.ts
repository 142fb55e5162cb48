import { Injectable, Logger, type BeforeApplicationShutdown } from '@nestjs/common';
import { messageOf, oneLine, retry, within } from '@world/common';
import {
  Dispatcher,
  type Ending,
  interrupted,
  type Invocation,
  type JobRef,
  type Loss,
  notRun,
  type Outcome,
  QueueFullError,
} from '@world/jobs';
import { DatabaseUnavailableError } from '@world/store';
import { type Entry, isQuick } from '../catalogue';
import { KeyPolicy } from '../policy';
import { Metrics } from '../telemetry';
import { InFlight } from './in-flight';
import type { Cancellation, CommandEvent } from './job-handle';
import { JobProcessor } from './job-processor';
import { Ledger } from './ledger';

const RECORD_AGAIN_MS = 1000;

const CAUSES: Record<Loss, (queue: string) => string> = {
  cancelled: () => 'It was cancelled.',
  'no-worker': (queue) =>
    `No worker is taking the ${queue} queue (the operator can start one with "world worker").`,
  removed: () => 'Its job was removed from the queue.',
  crashed: () => 'The process that held its job stopped, or lost the database.',
  unreachable: () => 'Redis stopped answering while it was under way.',
};

type Emit = (event: CommandEvent) => void;

const refOf = ({ id, environment }: Invocation): JobRef => ({ id, queue: environment });

/** Starts admitted commands, here if they are quick and otherwise on a queue, and owns them until their ending is recorded. */
@Injectable()
export class Launcher implements BeforeApplicationShutdown {
  readonly owned = new Map<string, { invocation: Invocation; recorded: Promise<void> }>();
  private readonly logger = new Logger('Jobs');
  private isClosing = false;

  constructor(
    private readonly dispatcher: Dispatcher,
    private readonly processor: JobProcessor,
    private readonly ledger: Ledger,
    private readonly policy: KeyPolicy,
    private readonly inFlight: InFlight,
    private readonly metrics: Metrics,
  ) {}

  /** A quick command has ended when this resolves. If it rejects, the command did not run and never will. */
  async launch(invocation: Invocation, entry: Entry, emit: Emit, live = false): Promise<void> {
    if (!isQuick(entry)) return this.enqueue(invocation, entry, emit, live);
    const running = this.processor.process(invocation, entry.command);
    const ending = running.then(
      (outcome): Ending => ({ outcome }),
      (): Ending => ({ loss: 'crashed' }),
    );
    await Promise.all([
      running,
      new Promise((resolve) => this.own(invocation, ending, (event) => resolve(emit(event)))),
    ]);
  }

  /** Takes over a job whose owner is gone. */
  adopt(invocation: Invocation): void {
    this.own(invocation, new Promise((onEnd) => this.dispatcher.subscribe(refOf(invocation), { onEnd })));
  }

  /** Rejects if a write has started and its worker cannot be reached. */
  async cancel(invocation: Invocation): Promise<Cancellation> {
    const cause = CAUSES.cancelled('');
    const isWithdrawn = await this.ledger.record(invocation, 'withdraw', notRun(cause));
    if (!isWithdrawn && invocation.effect !== 'read') {
      await this.dispatcher.cancel(refOf(invocation));
      return 'cancelling';
    }
    const isUnstarted = await this.dequeue(invocation);
    if (!isWithdrawn) {
      await this.ledger.record(
        invocation,
        'finish',
        isUnstarted ? notRun(cause) : interrupted(invocation, cause),
      );
    }
    return 'cancelled';
  }

  /** Resolves when it owns no job. */
  async idle(): Promise<void> {
    while (this.owned.size > 0) await Promise.all([...this.owned.values()].map(({ recorded }) => recorded));
  }

  async beforeApplicationShutdown(): Promise<void> {
    this.isClosing = true;
    await this.dispatcher.close();
    // Jobs that were just cancelled get their ending written. Those on workers are left for another owner.
    await within(200, this.idle());
  }

  private async enqueue(invocation: Invocation, { spec }: Entry, emit: Emit, live: boolean): Promise<void> {
    const { agent, line, accountId } = invocation;
    let onEnd!: (ending: Ending) => void;
    const ending = new Promise<Ending>((resolve) => (onEnd = resolve));
    try {
      const { priority, leave } = this.inFlight.enter(invocation);
      void ending.then(leave);
      const job = {
        ...refOf(invocation),
        title: `${oneLine(line, 80)} | ${agent.account}${agent.name && `/${agent.name}`}`,
        payload: invocation,
        live,
        priority,
        group: accountId,
        serialKey: spec.serial ? agent.id : undefined,
      };
      await this.dispatcher.submit(job, { onEnd, onOutput: (chunk) => emit({ type: 'output', chunk }) });
    } catch (error) {
      if (await this.callOff(invocation, error).catch(() => false)) {
        onEnd({ loss: 'removed' });
        throw error;
      }
      // It may have reached a worker after all.
      this.dispatcher.subscribe(refOf(invocation), { onEnd });
    }
    this.own(invocation, ending, emit);
  }

  private async callOff(invocation: Invocation, error: unknown): Promise<boolean> {
    const mayTurnUp = !(error instanceof QueueFullError);
    if (mayTurnUp || !invocation.approved) {
      return this.ledger.callOff(invocation, notRun(messageOf(error)), { mayTurnUp });
    }
    const isHeld = await this.ledger.update({ ...invocation, charge: undefined }, 'holdAgain');
    if (isHeld) await this.policy.refund(invocation);
    return isHeld;
  }

  private own(invocation: Invocation, ending: Promise<Ending>, emit?: Emit): void {
    let isTold = false;
    const tell = (outcome: Outcome) => {
      if (isTold) return;
      isTold = true;
      this.metrics.countOutcome(invocation, outcome);
      emit?.({ type: 'ended', outcome });
    };
    const record = async (end: Ending) => {
      // While the database is away, the caller is told what is known, and the ledger is told once it is back.
      const delayAfter = (error: unknown) => {
        if (!isTold) this.logger.warn(`Job ${invocation.id} is not recorded yet: ${String(error)}`);
        tell(
          'outcome' in end && !end.outcome.neverRan ? end.outcome : interrupted(invocation, messageOf(error)),
        );
        return error instanceof DatabaseUnavailableError && !this.isClosing ? RECORD_AGAIN_MS : undefined;
      };
      await retry(() => this.conclude(invocation, end), delayAfter).then(tell, () => {});
      this.owned.delete(invocation.id);
    };
    this.owned.set(invocation.id, { invocation, recorded: ending.then(record) });
  }

  /** Gives the outcome that the ledger then holds. Only the ledger can tell that a write never started on any worker. */
  private async conclude(invocation: Invocation, ending: Ending): Promise<Outcome> {
    const { outcome, loss = 'crashed' }: { outcome?: Outcome; loss?: Loss } = ending;
    if (outcome?.recorded) return outcome;
    if (outcome && !outcome.neverRan) return this.ledger.end(invocation, 'finish', outcome);

    const cause = CAUSES[loss](invocation.environment);
    const unstarted = outcome ?? notRun(cause);
    if (await this.ledger.record(invocation, 'callOff', unstarted)) return unstarted;
    const isUnstartedRead =
      invocation.effect === 'read' && (outcome || loss === 'cancelled' || (await this.dequeue(invocation)));
    return isUnstartedRead
      ? this.ledger.end(invocation, 'finish', unstarted)
      : this.ledger.end(invocation, 'presume', interrupted(invocation, cause));
  }

  /** Says whether it had never started. With Redis away, a read runs to its end unheard. */
  private dequeue(invocation: Invocation): Promise<boolean> {
    return this.dispatcher.cancel(refOf(invocation)).catch(() => false);
  }
}
