import { Injectable } from '@nestjs/common';
import { type ParsedCommand, usageOf } from '@world/interpreter';
import { Store } from '@world/store';
import { hash } from 'node:crypto';
import { Admission, type Application } from '../admission/admission';
import { Brakes } from '../admission/brakes';
import { checkInput, inputOf } from '../admission/input-check';
import { type Attempt, resolveAttempt } from '../ledger/attempt';
import { OutputRelay } from '../screen/output-relay';
import { oneLine, textOf } from '../support/text';
import { historyFor } from './history';
import type { Turn } from './turn';
import { type Step, VerdictPresenter } from './verdict-presenter';
import { hasLeft } from './waiting';

export interface Position {
  index: number;
  /** How many commands the message holds. */
  of: number;
}

/** Takes one command of a turn through checking, admission and the screen. */
@Injectable()
export class CommandExecutor {
  constructor(
    private readonly store: Store,
    private readonly brakes: Brakes,
    private readonly admission: Admission,
    private readonly presenter: VerdictPresenter,
  ) {}

  /** A resend may come while an earlier command of the message still runs, and must find this attempt by then. */
  async prepare(turn: Turn, commands: readonly ParsedCommand[]): Promise<void> {
    const { request, client } = turn.scene;
    const claimsLater = commands.slice(1).some((command) => this.needsClaim(turn, command));
    if (claimsLater && !request.dryRun && !(await hasLeft(client))) await this.attemptOf(turn);
  }

  /** Rejects only if the command did not run. */
  async execute(turn: Turn, command: ParsedCommand, position: Position): Promise<Step> {
    const application = applicationFor(turn, command);
    const { account, entry, invocation } = application;

    const problem = account.allows(entry) && checkInput(invocation.input, entry);
    if (problem || turn.scene.request.dryRun) {
      await introduce(turn, command, position);
      return problem ? showProblem(turn, application, problem) : this.showPlan(turn, application, command);
    }

    const inBackground = command.inner !== undefined;
    const relay = new OutputRelay(turn.screen);
    if (turn.scene.client.stream && !inBackground) application.onOutput = relay.push;
    if (this.needsClaim(turn, command)) {
      if (await hasLeft(turn.scene.client)) return { status: 'skipped', hints: [] };
      await this.requireClaim(turn, application, position);
    }

    const verdict = await this.admission.admit(application);
    // It is about to get the outcome itself, so it need not also be told of it.
    if (verdict.kind === 'resent') {
      await this.store.notices.markAwaited(verdict.record.invocation.id).catch(() => {});
    }
    await introduce(turn, command, position);
    relay.begin();
    return this.presenter.present(verdict, { turn, application, relay, inBackground });
  }

  private needsClaim({ account, scene }: Turn, command: ParsedCommand): boolean {
    const entry = scene.catalogue.find(command)!;
    if (command.inner || entry.spec.effect !== 'read' || scene.request.idempotencyKey) return true;
    return this.admission.needsApproval({ account, entry, names: entry.names });
  }

  private async attemptOf(turn: Turn): Promise<Attempt> {
    const { agent, request } = turn.scene;
    return (turn.attempt ??= await resolveAttempt(this.store, agent, request.messages, request));
  }

  /** Makes it a command that runs at most once, and says what would count as a repeat of it. */
  private async requireClaim(turn: Turn, application: Application, { index }: Position): Promise<void> {
    const { agent } = turn.scene;
    const { invocation, entry } = application;
    const { text, flags } = invocation.input;
    const { oncePerDay } = entry.spec;
    const content = [agent.id, entry.names[0], oncePerDay, text, Object.entries(flags).sort()];
    const attempt = await this.attemptOf(turn);
    invocation.claimed = true;
    invocation.scopeNames = entry.basic ? undefined : entry.names;
    application.isResend = attempt.isResend;
    application.slots = {
      request: `${attempt.id}:${index}`,
      content: oncePerDay ? hash('sha256', JSON.stringify(content)) : undefined,
    };
  }

  private showPlan(turn: Turn, { account, entry }: Application, command: ParsedCommand): Step {
    const denial = this.brakes.checkScope(account, entry);
    turn.say(denial ? textOf(denial.output) : `Dry run: would run ${turn.scene.catalogue.lineOf(command)}`);
    return denial ?? { status: 'planned', hints: [] };
  }
}

/** `jobs start` is admitted as the command inside it, and under its own name as well. */
function applicationFor(turn: Turn, command: ParsedCommand): Application {
  const { catalogue, earlier, request } = turn.scene;
  const target = command.inner ?? command;
  const entry = catalogue.find(target)!;

  const invocation = turn.invoke(entry, inputOf(target, entry.spec), command.typed, catalogue.lineOf(target));
  invocation.history = historyFor(entry, catalogue, earlier, request.messages);
  return {
    account: turn.account,
    entry,
    invocation,
    names: target === command ? entry.names : [...catalogue.find(command)!.names, ...entry.names],
  };
}

/** Begins the command's part of the screen, teaching the right form where it was guessed. */
async function introduce(turn: Turn, command: ParsedCommand, { index, of }: Position): Promise<void> {
  await turn.accept();
  const { screen, scene } = turn;
  if (index > 0) screen.newBlock();
  if (command.corrected) {
    screen.frameLine(
      `Read "${oneLine(command.typed, 80)}" as: ${oneLine(scene.catalogue.lineOf(command), 200)}`,
    );
  }
  if (command.ignored?.length) screen.frameLine(`Ignored: ${oneLine(command.ignored.join(' '), 80)}`);
  screen.newBlock();
  if (of === 1) return;
  screen.frameLine(`[${index + 1}/${of}] ${oneLine(scene.catalogue.lineOf(command), 80)}`);
  screen.newLine();
}

function showProblem(turn: Turn, { entry: { environment, spec } }: Application, problem: string): Step {
  turn.screen.write({
    text: `Error: ${problem}\nUsage: ${usageOf(environment, spec)}${spec.example ? `\nExample: ${spec.example}` : ''}`,
  });
  if (spec.notice) turn.say(spec.notice);
  return { status: 'error', hints: [] };
}
