import { Injectable } from '@nestjs/common';
import { HIDDEN } from '@world/common';
import type { ParsedCommand } from '@world/interpreter';
import { interrupted, type Outcome, type Pending, type Usage } from '@world/jobs';
import type { Message } from '@world/sdk';
import { Store } from '@world/store';
import { HelpPages } from '../builtins';
import { type CommandRequest, CommandService, type JobHandle, Ledger, pendingOf } from '../lifecycle';
import { CommandView, pageLine, paginate, passagesOf, render } from '../screen';
import { hasLeft } from './has-left';
import type { Turn } from './turn';
import type { CommandReport } from './turn-request';

/** One command of a message, with all that it needs from the conversation. */
export interface Step {
  command: ParsedCommand;
  index: number;
  /** How many commands the message holds. */
  count: number;
  history?: readonly Message[];
  /** A resend must not run it again. */
  runsOnce: boolean;
}

export interface StepResult extends Pick<CommandReport, 'status' | 'job' | 'replayed'> {
  hints?: readonly string[];
  awaits?: string;
  usage?: Usage;
}

/** Submits one command of a turn, waits for it as long as the request may, and hands its events to the screen. */
@Injectable()
export class CommandStep {
  constructor(
    private readonly store: Store,
    private readonly commands: CommandService,
    private readonly ledger: Ledger,
  ) {}

  /** Rejects only if it started nothing. */
  async run(turn: Turn, step: Step): Promise<StepResult> {
    const { client, waitUntil } = turn;
    const job = await this.commands.submit(requestOf(turn, step));
    const { isBackground } = job;
    const view = await introduce(turn, step);
    const event = await job.wait(isBackground ? 0 : waitUntil, client, (chunk) => view.output(chunk));

    if (job.replay === 'identical' || (job.replay && !turn.request.durable)) view.replay(job.replay);
    const replayed = job.replay && true;
    // `jobs start` answers alike for a command that is over at once.
    if (event?.type === 'ended' && (!isBackground || replayed || event.outcome.neverRan)) {
      const outcome = replayed ? await this.upToDate(event.outcome) : event.outcome;
      const result = await show(view, withHelpFallback(turn, step.command, outcome), job);
      const { pending } = outcome;
      return pending ? { ...(await this.leave(turn, view, pending)), replayed } : result;
    }
    if ((step.runsOnce || !client.gone) && (await job.keep())) {
      return { ...(await this.leave(turn, view, pendingOf(job, event))), replayed };
    }
    await job.cancel().catch(() => {});
    return show(
      view,
      interrupted({ effect: 'read' }, 'It outlasted the wait, and could not be kept as a job.'),
    );
  }

  async plan(turn: Turn, step: Step): Promise<StepResult> {
    const fault = this.commands.check(requestOf(turn, step));
    const view = await introduce(turn, step);
    if (fault) return show(view, fault);
    turn.screen.say(
      `Dry run: would run ${turn.catalogue.lineOf(turn.catalogue.redacted(step.command) ?? step.command)}`,
    );
    return { status: 'planned' };
  }

  private async leave(turn: Turn, view: CommandView, pending: Pending): Promise<StepResult> {
    const { id, isBackground } = pending;
    const { notices } = this.store;
    const willAskAgain = turn.request.durable && !isBackground;
    const isOwed = await (willAskAgain ? notices.markAwaited(id) : notices.owe(id)).then(
      () => true,
      () => false,
    );
    view.pending(pending, { willTell: isOwed && turn.tellsOfJobs });
    return { status: 'pending', job: id, hints: [`jobs show ${id}`], awaits: isBackground ? undefined : id };
  }

  /** An earlier attempt ended as `pending` on another job, which may have ended since. */
  private async upToDate(first: Outcome): Promise<Outcome> {
    const { pending, status } = first;
    const awaited =
      pending && !pending.isBackground && (await this.ledger.find(pending.id).catch(() => undefined));
    if (!awaited || !awaited.outcome) return first;
    await this.store.notices.markAwaited(pending.id).catch(() => {});
    await this.ledger.markShown(awaited);
    const latest = await this.upToDate(awaited.outcome);
    if (status === 'ok' || latest.status !== 'ok') return latest;
    const notice = `The rest of the line did not run, since this had to wait. Send the rest after: jobs show ${pending.id}`;
    return { ...latest, status: 'error', notice };
  }
}

function requestOf(turn: Turn, { command, index, history, runsOnce }: Step): CommandRequest {
  const { account, agent, catalogue, waitUntil } = turn;
  return {
    account,
    agent,
    command,
    catalogue,
    history,
    waitUntil,
    operator: turn.request.operator,
    idempotencyKey: runsOnce ? turn.idempotency?.keyOf(index) : undefined,
    live: turn.client.stream !== undefined && !command.inner,
    isAbandoned: () => hasLeft(turn.client),
  };
}

async function introduce(turn: Turn, { command, index, count }: Step): Promise<CommandView> {
  await turn.accept();
  const view = new CommandView(turn.screen);
  const redacted = turn.catalogue.redacted(command);
  // There is no telling where a secret stands in what was typed.
  const shown = redacted ? { ...redacted, typed: '', ignored: command.ignored?.map(() => HIDDEN) } : command;
  view.introduce(shown, () => turn.catalogue.lineOf(shown), index, count);
  return view;
}

async function show(view: CommandView, outcome: Outcome, job?: JobHandle): Promise<StepResult> {
  const { status, hints, usage } = outcome;
  const replayed = job?.replay && true;
  const pages = paginate(render(outcome));
  view.finish(pages[0]!);
  if (pages.length === 1) return { status, hints, replayed, usage };
  const readOn = (await job?.keep()) ? pageLine(job!.id, 2) : undefined;
  view.morePages(pages.length, readOn);
  return { status, hints: readOn ? [readOn] : [], replayed, usage };
}

/** An environment's own `help` gives way to the generated one when it fails. */
function withHelpFallback({ catalogue, account }: Turn, command: ParsedCommand, outcome: Outcome): Outcome {
  if (outcome.status !== 'error' || !catalogue.find(command)!.fallback) return outcome;
  const environment = catalogue.environments.find(({ name }) => name === command.environment)!;
  const { output, failed, hints = [] } = new HelpPages(catalogue, account).environment(environment);
  return { status: failed ? 'error' : 'ok', output: passagesOf(output), hints: [...hints] };
}
