import { messageOf } from '@world/common';
import type { CommandCall } from '@world/interpreter';
import {
  contentOf,
  interrupted,
  type Invocation,
  notRun,
  type Outcome,
  type OutputChunk,
  type Usage,
} from '@world/jobs';
import type { Store } from '@world/store';
import type { CatalogueService } from '../catalogue';
import { type CommandRequest, type CommandService, type JobHandle, pendingOf } from '../lifecycle';
import { type AccountsService, Refusal, revoked } from '../policy';
import type { Contents } from '../worker';

export interface Services {
  store: Store;
  accounts: AccountsService;
  catalogues: CatalogueService;
  commands: CommandService;
  contents: Contents;
}

export type Caller = Pick<Invocation, 'accountId' | 'agent' | 'cwd' | 'effect' | 'operator' | 'approved'>;

export interface SubcommandOptions extends Pick<
  CommandRequest,
  'stdin' | 'piped' | 'cwd' | 'history' | 'parent' | 'isPart'
> {
  signal?: AbortSignal;
  onOutput?: (chunk: OutputChunk) => void;
}

/** Starts commands on behalf of a running one, as its agent and through `CommandService`, and waits for each. */
export class SubcommandRunner {
  constructor(
    readonly services: Services,
    readonly caller: Caller,
    private readonly signal: AbortSignal,
    private readonly onUsage?: (usage: Usage) => void,
  ) {}

  /** Never rejects. A command that is held or left in the background gives an outcome with `pending`. */
  async run(command: CommandCall, options: SubcommandOptions): Promise<Outcome> {
    const signal = options.signal ? AbortSignal.any([this.signal, options.signal]) : this.signal;
    const job = await this.submit(command, options, signal).catch((error: unknown) =>
      notRun(Refusal.from(error, '')?.message.trim() ?? messageOf(error)),
    );
    if ('status' in job) {
      this.services.contents.release(options.stdin);
      return job;
    }

    const event = await job.wait(job.isBackground ? 0 : Infinity, { signal }, options.onOutput);
    if (event?.type === 'ended' && (!job.isBackground || event.outcome.neverRan)) {
      if (event.outcome.usage && !job.replay) this.onUsage?.(event.outcome.usage);
      return this.ended(job, event.outcome);
    }
    if (!event && !job.isBackground) return this.cancel(job);
    await this.services.store.notices.owe(job.id).catch(() => {});
    return { status: 'ok', output: [], hints: [], pending: pendingOf(job, event) };
  }

  private async submit(
    command: CommandCall & { inner?: CommandCall },
    { stdin, piped, cwd = this.caller.cwd, history, parent, isPart, onOutput }: SubcommandOptions,
    signal: AbortSignal,
  ): Promise<JobHandle | Outcome> {
    const { accounts, catalogues, commands } = this.services;
    const [account, catalogue] = [await accounts.byId(this.caller.accountId), await catalogues.current()];
    const call = command.inner ?? command;
    const entry = catalogue.find(call);
    if (!account) return revoked();
    if (!entry) return notRun(`There is no command ${call.environment} ${call.action} here.`);
    if (signal.aborted) return notRun('It was cancelled.');
    // A read may be retried, and would then repeat what it had started.
    if (this.caller.effect === 'read' && entry.spec.effect !== 'read') {
      return notRun('A command that only reads cannot start one that writes.');
    }
    const { agent, operator, approved } = this.caller;
    const live = onOutput !== undefined;
    return commands.submit({
      account,
      agent,
      catalogue,
      command,
      stdin,
      piped,
      cwd,
      history,
      parent,
      isPart,
      // The commands that a line starts are credited to the operator who typed it, but not to one who only approved
      // it.
      operator: approved ? undefined : operator,
      live,
    });
  }

  /**
   * A repeated command has no content of its own, since the first job's reader has taken it. Its output serves
   * instead.
   */
  private ended(job: JobHandle, outcome: Outcome): Outcome {
    if (!job.replay) return outcome;
    const notice = 'You sent exactly this within the last 24 hours, so it was not repeated.';
    const text = Buffer.from(`${contentOf(outcome).trimEnd()}\n`);
    return { ...outcome, notice, content: { size: text.length, base64: text.toString('base64') } };
  }

  private async cancel(job: JobHandle): Promise<Outcome> {
    void job.outcome.then(({ content }) => this.services.contents.release(content));
    await job.cancel().catch(() => {});
    return interrupted({ effect: job.effect }, 'It was cancelled.');
  }
}
