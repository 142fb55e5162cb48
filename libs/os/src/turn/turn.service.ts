import { Injectable } from '@nestjs/common';
import { Settings } from '@world/config';
import {
  expandedLength,
  expandVariables,
  type Interpretation,
  type Offer,
  type ParsedCommand,
  usesVariables,
} from '@world/interpreter';
import { addUsage, type Usage } from '@world/jobs';
import type { Message } from '@world/sdk';
import { DatabaseUnavailableError, Store } from '@world/store';
import { type Catalogue, CatalogueService, type Entry } from '../catalogue';
import { isBackground } from '../lifecycle';
import { AgentsService, Refusal } from '../policy';
import { Metrics } from '../telemetry';
import { CommandStep, type Step, type StepResult } from './command-step';
import { requireWithinLimit } from './conversation';
import { hasLeft } from './has-left';
import { historyFor } from './history';
import { IdempotencyService } from './idempotency.service';
import { explainInaction, showOffer } from './inaction';
import { MessageReader } from './message-reader';
import { Turn } from './turn';
import type { CommandReport, TurnClient, TurnRequest, TurnResult } from './turn-request';
import { WidgetsService } from './widgets.service';

const NOTHING_RAN = 'Nothing ran; try again shortly.';
const MAY_HAVE_RUN =
  'An earlier attempt may have run, and cannot be looked up now. Sending it again is safe.';
const SKIPPED: StepResult = { status: 'skipped' };

interface Plan {
  turn: Turn;
  reading: Interpretation;
  steps: Step[];
  /** The last step that an earlier attempt at this request began, or -1. */
  reached: number;
}

/** One turn of the OS: a message in, a screen out. Every wire format is an adapter over this. */
@Injectable()
export class TurnService {
  constructor(
    private readonly settings: Settings,
    private readonly store: Store,
    private readonly agents: AgentsService,
    private readonly catalogues: CatalogueService,
    private readonly widgets: WidgetsService,
    private readonly reader: MessageReader,
    private readonly idempotency: IdempotencyService,
    private readonly step: CommandStep,
    private readonly metrics: Metrics,
  ) {}

  /** Rejects with a `Refusal` only before the reply has begun, and then this call has started nothing. */
  run(request: TurnRequest, client: TurnClient): Promise<TurnResult> {
    return this.store.onBehalfOf(request.account.id, async () => {
      const plan = await this.plan(request, client).finally(() => request.conversation.release());
      const { turn, reading } = plan;
      turn.showsOpening = showsOpening(request, reading);
      // A dry run or a chat client's background prompt gets a screen that the agent never reads.
      turn.showsNotices = !request.dryRun && !request.durable && reading.kind !== 'mention';
      if (reading.kind === 'commands') return this.runAll(plan, reading.withheld);

      await turn.accept();
      this.metrics.countCorrection(reading.kind === 'offer' ? 'offered' : 'not_understood');
      return { screen: await turn.finish(explainInaction(turn, reading)), commands: [] };
    });
  }

  /** Reads the message, and takes from the conversation all that its commands need. */
  private async plan(request: TurnRequest, client: TurnClient): Promise<Plan> {
    const arrivedAt = Date.now();
    const catalogue = await this.catalogues.current();
    let reading = this.reader.byRule(request, catalogue);
    try {
      const agent = await this.agents.identify(request.account, request.agentName);
      const waitUntil = arrivedAt + (request.waitMs ?? this.settings.jobs.waitSeconds * 1000);
      const turn = new Turn(request, client, agent, catalogue, waitUntil, this.widgets);
      const beginAttempt = async () => {
        if (request.dryRun || turn.idempotency || (await hasLeft(client))) return;
        turn.idempotency = await this.idempotency.begin(agent, request, arrivedAt);
      };

      if (reading.kind === 'attempt' && this.reader.mayAskModel(turn)) {
        if (isMarked(request)) await beginAttempt();
        reading = (await this.reader.byModel(turn, reading.environment)) ?? reading;
      }
      const steps = stepsOf(turn, commandsIn(reading));
      if (steps.some(({ runsOnce }) => runsOnce)) await beginAttempt();
      const earlier = (await turn.idempotency?.findEarlier(steps.length)) ?? [];
      return { turn, reading, steps, reached: earlier.findLastIndex(Boolean) };
    } catch (error) {
      const advice = mayRepeat(request, commandsIn(reading), catalogue) ? MAY_HAVE_RUN : NOTHING_RAN;
      throw Refusal.from(error, advice) ?? error;
    }
  }

  private async runAll(plan: Plan, withheld?: Offer): Promise<TurnResult> {
    const { turn, steps, reached } = plan;
    const commands: CommandReport[] = [];
    let [goesOn, last]: [boolean, StepResult?] = [true];
    let total: Usage | undefined;
    for (const step of steps) {
      // What an earlier attempt began is never reported as skipped, whatever has failed before it this time.
      const runs = (goesOn || step.index <= reached) && !turn.client.gone;
      const { status, job, replayed, usage } = runs ? (last = await this.runOne(plan, step)) : SKIPPED;
      const { environment, action, text, flags, corrected } =
        turn.catalogue.redacted(step.command) ?? step.command;
      commands.push({ environment, action, text, flags, corrected, status, job, replayed });
      if (usage) total = addUsage(total, usage);
      if (status !== 'ok' && status !== 'planned') goesOn = false;
    }

    const skipped = commands.filter(({ status }) => status === 'skipped').length;
    turn.screen.newBlock();
    if (skipped > 0) {
      turn.screen.frameLine(`Skipped the ${skipped === 1 ? 'command' : `${skipped} commands`} after that.`);
    }
    if (withheld) showOffer(turn, 'The rest did not run.', withheld);
    return { screen: await turn.finish(last?.hints ?? []), commands, awaits: last?.awaits, usage: total };
  }

  private async runOne({ turn, reached }: Plan, step: Step): Promise<StepResult> {
    try {
      if (usesVariables(step.command)) {
        const variables = await this.store.variables.all(turn.agent.id);
        requireWithinLimit(expandedLength(step.command, variables));
        step.command = expandVariables(step.command, variables);
      }
      return await (turn.request.dryRun ? this.step.plan(turn, step) : this.step.run(turn, step));
    } catch (error) {
      const { command, index } = step;
      // An earlier attempt may be under way still, and only the database could tell how far it has come.
      const isHidden =
        error instanceof DatabaseUnavailableError && mayRepeat(turn.request, [command], turn.catalogue);
      const mayHaveRun = index <= reached || isHidden;
      const refusal = Refusal.from(error, mayHaveRun ? MAY_HAVE_RUN : NOTHING_RAN);
      // A durable caller sends the message again by itself, which its model could not do safely.
      const willResend = turn.request.durable && refusal?.reason !== 'invalid';
      if (!refusal || !turn.accepted || willResend) throw refusal ?? error;
      turn.screen.say(`Error in ${command.environment} ${command.action}: ${refusal.message}`);
      return { status: mayHaveRun && step.runsOnce ? 'unknown' : 'error' };
    }
  }
}

const commandsIn = (reading: Interpretation) => (reading.kind === 'commands' ? reading.commands : []);
const entryOf = (command: ParsedCommand, catalogue: Catalogue) => catalogue.find(command.inner ?? command)!;
const isMarked = ({ idempotencyKey, isRetry, durable }: TurnRequest) =>
  Boolean(idempotencyKey || isRetry || durable);

/** Whether an earlier request would stand for this one. */
function mayRepeat(request: TurnRequest, commands: readonly ParsedCommand[], catalogue: Catalogue): boolean {
  return isMarked(request) || commands.some((command) => entryOf(command, catalogue).spec.oncePerDay);
}

function stepsOf({ request, account, catalogue }: Turn, commands: readonly ParsedCommand[]): Step[] {
  const histories = new Map<Entry, readonly Message[] | undefined>();
  return commands.map((command, index) => {
    const entry = entryOf(command, catalogue);
    if (!histories.has(entry)) histories.set(entry, historyFor(entry, catalogue, request.conversation));
    const runsOnce =
      Boolean(request.idempotencyKey || request.durable || (command.inner ?? command).pipe) ||
      account.needsLedger(entry, { background: isBackground(command, entry) });
    return { command, index, count: commands.length, history: histories.get(entry), runsOnce };
  });
}

function showsOpening({ opening, conversation }: TurnRequest, reading: Interpretation): boolean {
  if (opening === 'never' || conversation.hasReply) return false;
  return (
    opening !== 'help' || commandsIn(reading).some(({ environment, text }) => environment === 'os' && !text)
  );
}
