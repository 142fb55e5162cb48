import { Injectable } from '@nestjs/common';
import { type Account, AccountsService, Inbox, type Next, StorageQuota, Timers } from '@world/os';
import { type Run, runIdOf } from '../run';
import { type NewRun, RunsService } from '../runs.service';
import { DefinitionsService, type HostedAgent, TRIGGERS_QUEUE } from './definitions.service';
import type { SkipReason, TriggerState } from './hosting';
import { retryDelay, taskForMessages } from './message-runs';
import { nextFiring } from './schedule';

/** Starts a hosted agent's runs, when its schedule fires and when it has messages that no run will see. */
@Injectable()
export class AgentTriggers {
  constructor(
    private readonly definitions: DefinitionsService,
    private readonly runs: RunsService,
    private readonly accounts: AccountsService,
    private readonly quota: StorageQuota,
    private readonly inbox: Inbox,
    timers: Timers,
  ) {
    timers.handle(TRIGGERS_QUEUE, ({ id }) => this.handle(id));
  }

  private async handle(id: string): Promise<Next> {
    const hosted = await this.definitions.find(id);
    if (!hosted) return 'done';
    const account = await this.accounts.confirmed(hosted.accountId, id);
    if (!account) return this.definitions.remove(id).then(() => 'done');

    const before = JSON.stringify(hosted.state);
    // In this order, since a run that the schedule starts reads the messages too.
    const times = [await this.fire(hosted, account), await this.deliver(hosted, account)];
    const isSaved = JSON.stringify(hosted.state) === before || (await this.definitions.saveState(hosted));
    if (!isSaved) return { at: Date.now() };
    const at = Math.min(...times.map((time) => time ?? Infinity));
    return at === Infinity ? 'idle' : { at };
  }

  /** Gives the time at which to look again. */
  private async fire(hosted: HostedAgent, account: Account): Promise<number | undefined> {
    const { id, definition, state } = hosted;
    const { schedule, task } = definition;
    const { fireAt } = state;
    if (!schedule || !task || fireAt === undefined) return undefined;
    if (fireAt > Date.now()) return fireAt;

    const run = await this.start(hosted, account, {
      id: runIdOf(`${id} ${fireAt}`),
      origin: 'schedule',
      task,
    });
    // If the run in the way was started by a message, the firing is put off and not skipped. The end of that run
    // wakes this timer.
    if (run === 'still-running' && !(await this.isGoing(state.lastRun))) return undefined;
    if (typeof run === 'string') state.skipped = { at: fireAt, reason: run };
    else state.lastRun = run.id;
    return (state.fireAt = nextFiring(schedule, Math.max(Date.now(), fireAt), fireAt));
  }

  /** Gives the time at which to look again. A message, the end of a run and the end of a pause all wake this timer. */
  private async deliver(hosted: HostedAgent, account: Account): Promise<number | undefined> {
    const { id, definition, state } = hosted;
    // In this order, since a run may read the messages just before it ends.
    if (await this.runs.isAtWork(id)) return undefined;
    if (!(await this.inbox.hasNews({ id, account: account.name }))) return (state.delivery = undefined);

    const { tries, retryAt } = await this.failuresOf(state);
    if (retryAt > Date.now()) return retryAt;
    const task = taskForMessages(definition);
    const run = await this.start(hosted, account, { id: runIdOf(), origin: 'message', task });
    if (run === 'paused' || run === 'still-running') return undefined;

    const at = Date.now();
    state.delivery = { run: run === 'storage' ? undefined : run.id, at, tries: tries + 1 };
    if (run !== 'storage') return undefined;
    state.skipped = { at, reason: run };
    return at + retryDelay(tries + 1);
  }

  /**
   * How long to hold the next run back. Whatever kept the last run from reading the messages, such as a spending cap,
   * may still apply.
   */
  private async failuresOf({ delivery }: TriggerState): Promise<{ tries: number; retryAt: number }> {
    const run = delivery?.run ? await this.runs.find(delivery.run) : undefined;
    const hasRead = run && (await this.runs.steps(run.id)).some(({ messages }) => messages?.length);
    if (!delivery || hasRead) return { tries: 0, retryAt: 0 };
    return { tries: delivery.tries, retryAt: (run?.endedAt ?? delivery.at) + retryDelay(delivery.tries) };
  }

  private async start(
    { id, name, definition }: HostedAgent,
    account: Account,
    run: Required<Pick<NewRun, 'id' | 'origin' | 'task'>>,
  ): Promise<Run | SkipReason> {
    if (account.isPaused(id)) return 'paused';
    const addition = { id: run.id, accountId: account.id, line: run.task + (definition.instructions ?? '') };
    if (!(await this.quota.reserve(addition))) return 'storage';
    const agent = { id, name, account: account.name };
    const starting = this.runs.start({ ...run, accountId: account.id, agent });
    return (await starting.finally(() => this.quota.release(addition))) ?? 'still-running';
  }

  private async isGoing(runId?: string): Promise<boolean> {
    const run = runId ? await this.runs.find(runId) : undefined;
    return run !== undefined && !run.endedAt;
  }
}
