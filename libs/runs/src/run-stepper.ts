import { Injectable } from '@nestjs/common';
import { type LogEntry, StepLoop } from '@world/agents';
import { AccountsService, Inbox, type JobRecord, Ledger, type Next } from '@world/os';
import { INBOX, UNATTENDED } from './prompt';
import { awaitedJobOf } from './run';
import { RunCommands } from './run-commands';
import type { RunJournal } from './run-journal';
import { RunModels } from './run-models';
import { RunNews } from './run-news';

/**
 * A paused run looks again after this time, in case a resume was being written as it paused and so did not wake it.
 * No statement takes this long.
 */
const SECOND_LOOK_MS = 10_000;

/** Takes one step of a run: a model call, and the action that follows from it. */
@Injectable()
export class RunStepper {
  constructor(
    private readonly commands: RunCommands,
    private readonly models: RunModels,
    private readonly news: RunNews,
    private readonly inbox: Inbox,
    private readonly accounts: AccountsService,
    private readonly ledger: Ledger,
  ) {}

  /** Says when the next step is due, or gives nothing if the run has ended. */
  async step(journal: RunJournal): Promise<Next | void> {
    const { run } = journal;
    const account = await this.accounts.confirmed(run.accountId, run.agent.id);
    if (!account) return journal.stop({ reason: 'denied', detail: 'Its key has been revoked.' });
    if (account.isPaused(run.agent.id)) return pause(journal);
    const awaitedId = awaitedJobOf(run);
    const awaited = awaitedId ? await this.ledger.find(awaitedId) : undefined;
    if (awaited && !awaited.outcome) {
      await journal.save('waiting', run.state);
      return { job: awaited.invocation.id };
    }
    if (run.state.admission) return admit(journal, awaited);

    const loop = await this.loopOf(journal);
    const isResend = loop.action !== undefined;
    // Before a resend, this also shuts out any worker that still waits for the first try.
    if (isResend || run.status !== 'running') await journal.save('running', run.state);
    if (!isResend) {
      await this.ask(journal, loop);
      // The reply is stored before it is acted on, so that a step which is taken again keeps to it.
      if (loop.action) await journal.save('running', { loop: loop.state });
    }
    const wait = loop.action && (await this.act(journal, loop, isResend));
    if (wait) return wait;
    if (loop.output !== undefined) return journal.save('completed', {}, { output: loop.output });
    await journal.save('running', { loop: loop.state });
    return { at: Date.now() };
  }

  private async loopOf(journal: RunJournal): Promise<StepLoop> {
    const { run, steps, signal } = journal;
    const instructions = [UNATTENDED, (await this.inbox.canRead(run.agent)) && INBOX, run.instructions]
      .filter(Boolean)
      .join('\n\n');
    const onEntry = (entry: LogEntry) => journal.add(entry);
    const options = { model: this.models.of(journal), signal, onEntry };
    return new StepLoop({ ...run, instructions }, options, [...steps], run.state.loop);
  }

  private async ask(journal: RunJournal, loop: StepLoop): Promise<void> {
    const { run, steps } = journal;
    const news = await this.news.take(run.agent);
    if (news) {
      journal.attributeNextTo({ messages: news.messages });
      loop.tell(news.text);
    }
    await loop.ask().catch((error: unknown) => {
      // The model never replied to the news, so the messages stay unread for another run.
      if (steps.at(-1)?.step === 'news') journal.dropUnsavedSteps();
      throw error;
    });
  }

  /** Has the loop observe its action, or says what the run waits for. */
  private async act(journal: RunJournal, loop: StepLoop, isResend: boolean): Promise<Next | undefined> {
    const { run, steps } = journal;
    // The model call may have taken long.
    const account = await this.accounts.confirmed(run.accountId, run.agent.id);
    if (!account) return { at: Date.now() };
    if (account.isPaused(run.agent.id)) return pause(journal);

    const send = (signal: AbortSignal) => this.commands.send({ run, account, steps, signal }, isResend);
    const result = await loop.model.budget.spendTime(send);
    if ('waiting' in result) {
      await journal.save('waiting', { loop: loop.state, ...result });
      return { job: result.waiting.job };
    }
    // The denial may be that of a pause which this worker has not heard of yet.
    const isDenied = result.commands.at(-1)?.status === 'denied';
    if (isDenied && (await this.accounts.latest(run.accountId))?.isPaused(run.agent.id)) {
      return pause(journal);
    }

    journal.attributeNextTo({ commands: result.commands });
    journal.charge(result.usage);
    loop.observe(result);
    return undefined;
  }
}

async function pause(journal: RunJournal): Promise<Next> {
  const wasPaused = journal.run.status === 'paused';
  await journal.save('paused', journal.run.state);
  return wasPaused ? 'idle' : { at: Date.now() + SECOND_LOOK_MS };
}

/** The job only checks the policy, so once it is approved, only a denial keeps the run from beginning. */
async function admit(journal: RunJournal, job?: JobRecord): Promise<Next | void> {
  if (!job?.invocation.approved || job.outcome?.status === 'denied') {
    const cause = job?.outcome?.reason ?? 'its approval is no longer on record.';
    return journal.stop({ reason: 'denied', detail: `It was not started: ${cause}` });
  }
  await journal.save('queued', {});
  return { at: Date.now() };
}
