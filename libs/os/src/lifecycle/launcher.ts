import { Injectable } from '@nestjs/common';
import { messageOf } from '@world/common';
import { Settings } from '@world/config';
import {
  Dispatcher,
  type Ending,
  InFlight,
  interrupted,
  type Invocation,
  type JobControls,
  notRun,
  type Outcome,
  QueueFullError,
  refOf,
} from '@world/jobs';
import { isQuick } from '../catalogue';
import { KeyPolicy } from '../policy';
import { decidedBy } from './decided-by';
import type { Cancellation, JobEmitter } from './job-handle';
import { JobProcessor } from './job-processor';
import { JobRecovery } from './job-recovery';
import { Ledger } from './ledger';
import { queuedJobOf } from './queued-job';
import type { Submission } from './submission';

/** Starts and stops admitted commands: here if they are quick, and otherwise on a queue. */
@Injectable()
export class Launcher {
  private readonly inFlight: InFlight;
  private readonly waitingHere = new Map<string, AbortController>();

  constructor(
    settings: Settings,
    private readonly dispatcher: Dispatcher,
    private readonly processor: JobProcessor,
    private readonly ledger: Ledger,
    private readonly policy: KeyPolicy,
    private readonly recovery: JobRecovery,
  ) {
    this.inFlight = new InFlight(settings.jobs.maxInFlight);
  }

  /** A quick command has ended when this resolves, unless it waits. If it rejects, the command did not run and never will. */
  async launch(job: JobEmitter, submission: Submission): Promise<void> {
    const { invocation, entry } = submission;
    const emitEnd = (outcome: Outcome) => this.emitEnd(job, outcome);
    if (isQuick(entry)) {
      const controls = entry.command.waits ? this.cancellable(job) : undefined;
      const ending = this.processor
        .process(invocation, entry.command, controls)
        .then((outcome) => ({ outcome }));
      if (!controls) return emitEnd(await this.recovery.own(invocation, ending));
      return void this.recovery
        .own(
          invocation,
          ending.catch((): Ending => ({ loss: 'crashed' })),
        )
        .then(emitEnd);
    }

    const queued = queuedJobOf(submission);
    let onEnd!: (ending: Ending) => void;
    const ending = new Promise<Ending>((resolve) => (onEnd = resolve));
    try {
      const priority = this.inFlight.add(invocation, ending);
      await this.dispatcher.submit(
        { ...queued, priority },
        { onEnd, onOutput: (chunk) => job.emit({ type: 'output', chunk }) },
      );
    } catch (error) {
      if (await this.callOff(invocation, error).catch(() => false)) {
        onEnd({ loss: 'removed' });
        throw error;
      }
      // It may have reached a worker after all.
      this.dispatcher.subscribe(queued, { onEnd });
    }
    void this.recovery.own(invocation, ending).then(emitEnd);
  }

  /** Rejects if a write has started and its worker cannot be reached. */
  async cancel(job: Invocation, operator?: string): Promise<Cancellation> {
    const cause = 'It was cancelled.';
    const { invocation, alongside } = decidedBy(operator, job);
    if (operator) await this.ledger.markCancelled(job.id, operator);
    this.waitingHere.get(job.id)?.abort();
    const isWithdrawn = await this.ledger.record(invocation, 'withdraw', notRun(cause), alongside);
    const abandoned: Outcome = { status: 'error', output: [], hints: [], reason: cause };
    if (!isWithdrawn && (await this.ledger.record(invocation, 'abandon', abandoned, alongside))) {
      return 'cancelled';
    }
    // It may have started since the first mark.
    if (operator && !isWithdrawn) await this.ledger.markCancelled(job.id, operator);
    const dequeuing = this.dispatcher.cancel(refOf(invocation));
    if (!isWithdrawn && invocation.effect !== 'read') return dequeuing.then(() => 'cancelling');

    // With Redis away, a read runs to its end unheard.
    const outcome = (await dequeuing.catch(() => false)) ? notRun(cause) : interrupted(invocation, cause);
    if (!isWithdrawn) await this.ledger.record(invocation, 'finish', outcome);
    return 'cancelled';
  }

  /** A command that has suspended its own job is over here, but the job ends elsewhere. */
  private emitEnd(job: JobEmitter, outcome: Outcome): void {
    this.waitingHere.delete(job.id);
    const awaits = outcome.pending?.id === job.id && outcome.pending.suspendedFor;
    if (!awaits) return job.emit({ type: 'ended', outcome });
    job.poll = async (signal) =>
      job.emit({ type: 'ended', outcome: (await this.ledger.ending(job.id, signal)).outcome });
    job.emit({ type: 'suspended', awaits });
  }

  private cancellable(job: JobEmitter): JobControls {
    const controller = new AbortController();
    this.waitingHere.set(job.id, controller);
    return { signal: controller.signal };
  }

  private async callOff(invocation: Invocation, error: unknown): Promise<boolean> {
    const mayTurnUp = !(error instanceof QueueFullError);
    if (mayTurnUp || !invocation.approved) {
      return this.ledger.callOff(invocation, notRun(messageOf(error)), mayTurnUp);
    }
    const isHeld = await this.ledger.update(
      { ...invocation, charge: undefined, operator: undefined },
      'holdAgain',
    );
    if (isHeld) await this.policy.refund(invocation);
    return isHeld;
  }
}
