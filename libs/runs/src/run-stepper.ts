import { Injectable, Logger } from '@nestjs/common';
import { type LogEntry, StepLoop, Stopped } from '@world/agents';
import { messageOf } from '@world/common';
import { Settings } from '@world/config';
import { VendorError } from '@world/http';
import { type Account, AccountsService, type JobRecord, Ledger, type Next, Refusal, Timers } from '@world/os';
import { Store, type Timer } from '@world/store';
import type { Run, RunEnding } from './run';
import { RunCommands } from './run-commands';
import { RunJournal, Superseded } from './run-journal';
import { RunModels } from './run-models';
import { RunsService, STEPS_QUEUE } from './runs.service';

const UNATTENDED =
  'You work unattended, and waiting costs nothing. A command that takes long or needs approval gives its real result when it has ended, so never poll.';

/** Takes one step of a run each time that its timer is due: a model call, and the action that follows from it. */
@Injectable()
export class RunStepper {
  private readonly logger = new Logger('Runs');

  constructor(
    private readonly settings: Settings,
    private readonly store: Store,
    private readonly runs: RunsService,
    private readonly commands: RunCommands,
    private readonly models: RunModels,
    private readonly accounts: AccountsService,
    private readonly ledger: Ledger,
    timers: Timers,
  ) {
    timers.handle(STEPS_QUEUE, (timer, signal) => this.handle(timer, signal));
  }

  private async handle(timer: Timer, signal: AbortSignal): Promise<Next> {
    // In this order, a change between the two reads fails the first save.
    const run = await this.runs.find(timer.id);
    if (!run) return 'done';
    const journal = new RunJournal(this.store, run, run.version > 0 ? await this.runs.steps(run.id) : []);
    try {
      const next = run.endedAt ? undefined : await this.stepOrStop(journal, signal);
      return next ?? (await this.finish(journal));
    } catch (error) {
      if (!(error instanceof Superseded || signal.aborted)) throw error;
      // A cancel may have looked for this step's command before it had started.
      await this.store.timers.set(timer);
      return 'idle';
    } finally {
      await journal.saveCost();
    }
  }

  /** Gives nothing once the run has ended. */
  private async stepOrStop(journal: RunJournal, signal: AbortSignal): Promise<Next | void> {
    try {
      return await this.step(journal, signal);
    } catch (error) {
      if (error instanceof Superseded || signal.aborted || Refusal.from(error)) throw error;
      await this.stop(journal, this.endingFor(error, journal.run));
    }
  }

  private async step(journal: RunJournal, signal: AbortSignal): Promise<Next | void> {
    const { run, steps } = journal;
    const account = await this.accountOf(run);
    if (!account) return this.stop(journal, { reason: 'denied', detail: 'Its key has been revoked.' });
    if (account.paused) return this.park(journal);
    if (run.state.admission) return this.admit(journal, run.state.admission);

    const instructions = [UNATTENDED, run.instructions].filter(Boolean).join('\n\n');
    const options = {
      model: this.models.of(journal),
      signal,
      onEntry: (entry: LogEntry) => journal.add(entry),
    };
    const loop = new StepLoop({ ...run, instructions }, options, [...steps], run.state.loop);

    const isResend = loop.action !== undefined;
    if (!isResend) {
      if (run.status !== 'running') await journal.save('running', run.state);
      await loop.ask();
      // The reply is stored before it is acted on, so that a step which is taken again keeps to it.
      if (loop.action) await journal.save('running', { loop: loop.state });
    }
    if (loop.action) {
      const next = await this.act(journal, loop, isResend, signal);
      if (next) return next;
    }
    if (loop.output !== undefined) return journal.save('completed', {}, { output: loop.output });
    await journal.save('running', { loop: loop.state });
    return { at: Date.now() };
  }

  /** Gives nothing if the action has been observed. */
  private async act(journal: RunJournal, loop: StepLoop, isResend: boolean, signal: AbortSignal) {
    const { run, steps } = journal;
    // The model call may have taken long.
    const account = await this.accountOf(run);
    if (!account) return { at: Date.now() };
    if (account.paused) return this.park(journal);

    const send = () => this.commands.send({ run, account, steps, signal }, isResend);
    const result = await loop.model.budget.spendTime(send);
    if ('waiting' in result) {
      await journal.save('waiting', { loop: loop.state, ...result });
      return { job: result.waiting.job };
    }
    // A pause that this worker had not yet heard of has stopped the command.
    if (result.commands.at(-1)?.status === 'denied' && (await this.accountOf(run, true))?.paused) {
      return this.park(journal);
    }
    const position = steps.length;
    try {
      loop.observe(result);
    } finally {
      steps[position]!.commands = result.commands;
    }
    return undefined;
  }

  private async admit(journal: RunJournal, jobId: string): Promise<Next | void> {
    const job = await this.ledger.find(jobId);
    if (job && !job.outcome) {
      await journal.save('waiting', journal.run.state);
      return { job: jobId };
    }
    if (job?.outcome?.status !== 'ok') {
      return this.stop(journal, {
        reason: 'denied',
        detail: `It was not started: ${job?.outcome?.reason ?? 'its approval is gone.'}`,
      });
    }
    await journal.save('queued', {});
    return { at: Date.now() };
  }

  private async park(journal: RunJournal): Promise<Next> {
    await journal.save('paused', journal.run.state);
    return 'idle';
  }

  private stop(journal: RunJournal, ending: RunEnding): Promise<void> {
    return journal.save('stopped', journal.run.state, ending);
  }

  /** Stops what an ended run has under way, and records how that went. */
  private async finish(journal: RunJournal): Promise<Next> {
    const { run, steps } = journal;
    const jobs = await this.commands.stop(run, steps);
    const unfinished = jobs.find(({ outcome }) => !outcome);
    if (unfinished) return { job: unfinished.invocation.id };
    if (jobs.length > 0) {
      journal.add(
        { step: 'observe', content: 'The run ended before the model saw the result.' },
        jobs.map(reportOf),
      );
      await journal.save(run.status, {});
    }
    // A message may have come that this run has not seen.
    await this.store.timers.wake(run.agent.id);
    return 'done';
  }

  private async accountOf({ accountId }: Run, afresh = false): Promise<Account | undefined> {
    const known = afresh ? undefined : await this.accounts.byId(accountId);
    return known ?? (await this.accounts.reload()).byId.get(accountId);
  }

  private endingFor(error: unknown, run: Run): RunEnding {
    const detail = this.settings.redactor.hide(messageOf(error));
    if (error instanceof Stopped && error.reason !== 'aborted') return { reason: error.reason, detail };
    if (!(error instanceof VendorError)) this.logger.error(`${run.id}: ${detail}`, (error as Error).stack);
    return { reason: 'error', detail };
  }
}

function reportOf({ invocation: { id, environment, action, input }, outcome }: JobRecord) {
  return {
    environment,
    action,
    text: input.text,
    flags: input.flags,
    corrected: false,
    status: outcome!.status,
    job: id,
  };
}
