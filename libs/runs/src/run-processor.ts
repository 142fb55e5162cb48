import { Injectable, Logger } from '@nestjs/common';
import { Stopped } from '@world/agents';
import { messageOf } from '@world/common';
import { Settings } from '@world/config';
import { VendorError } from '@world/http';
import { type CommandReport, type JobRecord, type Next, Refusal, SpendCapError, Timers } from '@world/os';
import { Store, type Timer } from '@world/store';
import type { RunEnding } from './run';
import { RunCommands } from './run-commands';
import { RunJournal, Superseded } from './run-journal';
import { RunStepper } from './run-stepper';
import { RunsService, STEPS_QUEUE } from './runs.service';

const UNOBSERVED = { step: 'observe', content: 'The run ended before the model saw the result.' } as const;

/** Handles a run's timer: has one step taken, and sees to the run's end however that comes. */
@Injectable()
export class RunProcessor {
  private readonly logger = new Logger('Runs');

  constructor(
    private readonly settings: Settings,
    private readonly store: Store,
    private readonly runs: RunsService,
    private readonly stepper: RunStepper,
    private readonly commands: RunCommands,
    timers: Timers,
  ) {
    timers.handle(STEPS_QUEUE, (timer, signal) => this.handle(timer, signal));
  }

  private async handle(timer: Timer, signal: AbortSignal): Promise<Next> {
    // In this order, a change between the two reads fails the first save.
    const run = await this.runs.find(timer.id);
    if (!run) return 'done';
    const steps = run.version > 0 ? await this.runs.steps(run.id) : [];
    const journal = new RunJournal(this.store, run, steps, signal);
    try {
      const next = run.endedAt ? undefined : await this.stepOrStop(journal);
      return next ?? (await this.finish(journal));
    } catch (error) {
      if (!(error instanceof Superseded || signal.aborted)) throw error;
      // A cancel may have looked for this step's command before it had started.
      await this.store.timers.set(timer);
      return 'idle';
    } finally {
      await journal.saveUsage();
    }
  }

  /** An outage only puts the step off. Any other failure stops the run, since trying again would cost money. */
  private async stepOrStop(journal: RunJournal): Promise<Next | void> {
    try {
      return await this.stepper.step(journal);
    } catch (error) {
      if (error instanceof Superseded || journal.signal.aborted || Refusal.from(error)) throw error;
      await journal.stop(this.endingFor(error, journal));
    }
  }

  /** Stops what an ended run has under way, and records how that went. */
  private async finish(journal: RunJournal): Promise<Next> {
    const { run, steps } = journal;
    const jobs = await this.commands.stop(run, steps);
    const unfinished = jobs.find(({ outcome }) => !outcome);
    if (unfinished) return { job: unfinished.invocation.id };
    if (jobs.length > 0) {
      journal.attributeNextTo({ commands: jobs.map(reportOf) });
      for (const { outcome } of jobs) journal.charge(outcome!.usage);
      journal.add(UNOBSERVED);
      await journal.save(run.status, {});
    }
    await this.commands.returnMessages(run, steps);
    // A message may have come that this run has not seen.
    await this.store.timers.wake(run.agent.id);
    return 'done';
  }

  private endingFor(error: unknown, journal: RunJournal): RunEnding {
    const detail = this.settings.redactor.hide(messageOf(error));
    if (error instanceof SpendCapError) return { reason: 'spend-cap', detail };
    if (error instanceof Stopped && error.reason !== 'aborted') return { reason: error.reason, detail };
    if (!(error instanceof VendorError)) {
      this.logger.error(`${journal.run.id}: ${detail}`, (error as Error).stack);
      // The unsaved steps may be the reason that a save failed.
      journal.dropUnsavedSteps();
    }
    return { reason: 'error', detail };
  }
}

function reportOf({ invocation, outcome }: JobRecord): CommandReport {
  const { id: job, environment, action, input } = invocation;
  const { text, flags } = input;
  return { environment, action, text, flags, corrected: false, status: outcome!.status, job };
}
