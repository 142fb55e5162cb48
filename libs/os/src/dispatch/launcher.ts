import { Injectable } from '@nestjs/common';
import { Dispatcher, type Ending, type Outcome, type OutputChunk, QueueFullError, within } from '@world/jobs';
import type { Command } from '@world/sdk';
import { AuditTrail } from '../audit/audit-trail';
import { Metrics } from '../audit/metrics';
import { CommandRunner } from '../execution/command-runner';
import { interrupted, type Invocation, notRun, refOf } from '../execution/invocation';
import { Ledger } from '../ledger/ledger';
import { type Entry, isQuick } from '../registry/catalogue';
import { oneLine } from '../support/text';
import { InFlight } from './in-flight';
import { describeLoss, Supervisor } from './supervisor';

/** A command that is under way. */
export interface Flight {
  /** Never rejects. */
  outcome: Promise<Outcome>;
  /** Makes sure that it has a row in the ledger, so that it can go on without its request. */
  persist(): Promise<void>;
}

/** Starts a command that has been admitted: here if it is quick, and otherwise as a job. */
@Injectable()
export class Launcher {
  constructor(
    private readonly dispatcher: Dispatcher,
    private readonly runner: CommandRunner,
    private readonly ledger: Ledger,
    private readonly supervisor: Supervisor,
    private readonly inFlight: InFlight,
    private readonly audit: AuditTrail,
    private readonly metrics: Metrics,
  ) {}

  /** A `claimed` invocation must be `queued` in the ledger. If this rejects, the command did not run and never will. */
  async launch(
    invocation: Invocation,
    entry: Entry,
    onOutput?: (chunk: OutputChunk) => void,
  ): Promise<Flight> {
    const { ending } = isQuick(entry)
      ? await this.runHere(invocation, entry.command)
      : await this.enqueue(invocation, entry, onOutput);
    if (!invocation.claimed) return this.unrecorded(invocation, ending);
    const outcome = this.supervisor.watch(invocation, ending, { settledByWorker: !isQuick(entry) });
    return { outcome, persist: () => Promise.resolve() };
  }

  cancel(invocation: Invocation): void {
    // With Redis away, the job runs to its end unheard.
    this.dispatcher.cancel(refOf(invocation)).catch(() => {});
  }

  /** Audits and counts a command that ended with no row in the ledger. */
  conclude(invocation: Invocation, outcome: Outcome): Outcome {
    this.audit.add(invocation, outcome);
    this.metrics.countOutcome(invocation, outcome);
    return outcome;
  }

  private async runHere(invocation: Invocation, command: Command): Promise<{ ending: Promise<Ending> }> {
    if (invocation.claimed && !(await this.ledger.claim(invocation))) {
      return { ending: Promise.resolve({ loss: 'removed' }) };
    }
    return { ending: this.runner.run(command, invocation).then((outcome) => ({ outcome })) };
  }

  private async enqueue(
    invocation: Invocation,
    { spec }: Entry,
    onOutput?: (chunk: OutputChunk) => void,
  ): Promise<{ ending: Promise<Ending> }> {
    const { agent, line } = invocation;
    let onEnd!: (ending: Ending) => void;
    const ending = new Promise<Ending>((resolve) => (onEnd = resolve));
    try {
      const seat = this.inFlight.enter(invocation);
      void ending.then(() => seat.leave());
      const job = {
        id: invocation.id,
        queue: invocation.environment,
        title: `${oneLine(line, 80)} | ${agent.account}${agent.name && `/${agent.name}`}`,
        payload: invocation,
        live: onOutput !== undefined,
        priority: seat.priority,
        serialKey: spec.serial ? agent.id : undefined,
      };
      await this.dispatcher.submit(job, { onOutput, onEnd });
    } catch (error) {
      if (await this.callOff(invocation, error as Error)) {
        onEnd({ loss: 'removed' });
        throw error;
      }
      this.dispatcher.subscribe(refOf(invocation), { onEnd });
    }
    return { ending };
  }

  /** A job that seemed not to be queued may still turn up, so the ledger has to forbid it. False if it has started. */
  private async callOff(invocation: Invocation, error: Error): Promise<boolean> {
    const outcome = notRun(error.message);
    const foundNoRoom = error instanceof QueueFullError;
    if (invocation.approved && foundNoRoom) return this.ledger.holdAgain(invocation).catch(() => false);
    if (invocation.claimed) return this.ledger.callOff(invocation, outcome).catch(() => false);
    if (!foundNoRoom) await within(300, this.ledger.keep(invocation, outcome)).catch(() => {});
    return true;
  }

  /** A read has no row in the ledger unless it outlasts its request. */
  private unrecorded(invocation: Invocation, ending: Promise<Ending>): Flight {
    let ended: Outcome | undefined;
    let persisted = false;
    const outcome = ending.then((end) => {
      ended = 'outcome' in end ? end.outcome : this.giveUp(invocation, describeLoss(end.loss, invocation));
      return persisted ? ended : this.conclude(invocation, ended);
    });
    const persist = async () => {
      await this.ledger.open(invocation, 'running');
      if (ended) return this.ledger.keep(invocation, ended);
      persisted = true;
      void this.supervisor.watch(invocation, ending);
    };
    return { outcome, persist };
  }

  private giveUp(invocation: Invocation, cause: string): Outcome {
    this.cancel(invocation);
    return interrupted(invocation, cause);
  }
}
