import { Injectable } from '@nestjs/common';
import { Settings } from '@world/config';
import { type Interpretation, type Offer, type ParsedCommand, usesVariables } from '@world/interpreter';
import { Store } from '@world/store';
import { AgentsService } from '../accounts/agents.service';
import { Metrics } from '../audit/metrics';
import { Refusal } from '../refusal';
import { CatalogueService } from '../registry/catalogue.service';
import { WidgetsService } from '../widgets/widgets.service';
import { CommandExecutor, type Position } from './command-executor';
import { expandWithinLimit, requireWithinLimit } from './command-length';
import { explainInaction, showOffer } from './inaction';
import { ModelCorrection } from './model-correction';
import { Turn } from './turn';
import type { CommandReport, TurnClient, TurnRequest, TurnResult } from './turn-request';
import type { Step } from './verdict-presenter';

/** One turn of the OS: a message in, a screen out. Every wire format is an adapter over this. */
@Injectable()
export class TurnService {
  constructor(
    private readonly settings: Settings,
    private readonly store: Store,
    private readonly agents: AgentsService,
    private readonly catalogues: CatalogueService,
    private readonly widgets: WidgetsService,
    private readonly correction: ModelCorrection,
    private readonly executor: CommandExecutor,
    private readonly metrics: Metrics,
  ) {}

  /** Rejects with what `Refusal.from` knows only before the reply has begun, and then nothing has run. */
  async run(request: TurnRequest, client: TurnClient): Promise<TurnResult> {
    const { message, earlier } = splitConversation(request);
    const scene = {
      request,
      client,
      earlier,
      agent: await this.agents.identify(request.account, request.agentName),
      catalogue: await this.catalogues.current(),
      installationId: this.store.installationId,
      waitUntil: Date.now() + this.settings.jobs.waitSeconds * 1000,
    };
    const turn = new Turn(scene, this.widgets);
    const interpretation = await this.interpret(turn, message);
    turn.showsOpening = showsOpening(request, interpretation);
    // A dry run or a chat client's background prompt gets a screen that the agent never reads.
    turn.showsNotices = !request.dryRun && interpretation.kind !== 'mention';

    if (interpretation.kind === 'commands') {
      return this.runAll(turn, interpretation.commands, interpretation.withheld);
    }
    await turn.accept();
    this.metrics.countCorrection(interpretation.kind === 'offer' ? 'offered' : 'not_understood');
    return { screen: await turn.finish(explainInaction(turn, interpretation)), commands: [] };
  }

  private async interpret(turn: Turn, message: string): Promise<Interpretation> {
    const { preprocessor } = this.settings.os;
    const byRule = turn.scene.catalogue.interpret(message, { exact: preprocessor === 'off' });
    if (byRule.kind === 'commands' && byRule.commands.some(({ corrected }) => corrected)) {
      this.metrics.countCorrection('rule');
    }
    if (byRule.kind !== 'attempt' || preprocessor !== 'llm') return byRule;

    const byModel = await this.correction.correct(turn, message);
    if (byModel?.kind === 'commands') this.metrics.countCorrection('model');
    return byModel ?? byRule;
  }

  private async runAll(turn: Turn, parsed: readonly ParsedCommand[], withheld?: Offer): Promise<TurnResult> {
    const commands: CommandReport[] = [];
    let last: Step | undefined;
    if (parsed.length > 1) await this.executor.prepare(turn, parsed);
    for (const [index, command] of parsed.entries()) {
      const goesOn =
        !last || ((last.status === 'ok' || last.status === 'planned') && !turn.scene.client.gone);
      if (!goesOn) {
        commands.push(reportOf(command, { status: 'skipped', hints: [] }));
        continue;
      }
      const ran = await this.runOne(turn, command, { index, of: parsed.length });
      commands.push(reportOf(ran.command, (last = ran.step)));
    }

    const skipped = commands.filter(({ status }) => status === 'skipped').length;
    turn.screen.newBlock();
    if (skipped > 0) {
      turn.screen.frameLine(`Skipped the ${skipped === 1 ? 'command' : `${skipped} commands`} after that.`);
    }
    if (withheld) showOffer(turn, 'The rest did not run.', withheld);
    return { screen: await turn.finish(last?.hints ?? []), commands };
  }

  private async runOne(
    turn: Turn,
    typed: ParsedCommand,
    position: Position,
  ): Promise<{ command: ParsedCommand; step: Step }> {
    let command = typed;
    try {
      if (usesVariables(typed)) {
        command = expandWithinLimit(typed, await this.store.variables.all(turn.scene.agent.id));
      }
      return { command, step: await this.executor.execute(turn, command, position) };
    } catch (error) {
      const refusal = Refusal.from(error);
      if (!refusal || !turn.accepted) throw error;
      turn.say(`Error in ${command.environment} ${command.action}: ${refusal.message}`);
      return { command, step: { status: 'error', hints: [] } };
    }
  }
}

function splitConversation({ messages }: TurnRequest) {
  const index = messages.findLastIndex(({ role }) => role === 'user');
  const message = messages[index]?.content;
  if (message === undefined) {
    throw new Refusal(
      'invalid',
      'no_user_message',
      'There is no user message. The command is the text of the last one.',
    );
  }
  requireWithinLimit(message.length);
  return { message, earlier: messages.slice(0, index) };
}

function showsOpening({ opening, messages }: TurnRequest, interpretation: Interpretation): boolean {
  if (opening === 'never' || messages.some(({ role }) => role === 'assistant')) return false;
  if (opening !== 'help') return true;
  return (
    interpretation.kind === 'commands' &&
    interpretation.commands.some(({ environment, text }) => environment === 'os' && !text)
  );
}

function reportOf(
  { environment, action, text, flags, corrected }: ParsedCommand,
  { status, job }: Step,
): CommandReport {
  return { environment, action, text, flags, corrected, status, job };
}
