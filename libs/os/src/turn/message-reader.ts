import { Injectable } from '@nestjs/common';
import { shorten } from '@world/common';
import { Settings } from '@world/config';
import { type Interpretation, isDangerous } from '@world/interpreter';
import { contentOf } from '@world/jobs';
import { CORRECTION_SECONDS, CORRECTOR, HelpPages, usageLine } from '../builtins';
import type { Catalogue } from '../catalogue';
import { CommandService } from '../lifecycle';
import { Refusal } from '../policy';
import { Metrics } from '../telemetry';
import { tailOf } from './history';
import type { Turn } from './turn';
import type { TurnRequest } from './turn-request';

const LONGEST_MESSAGE = 2000;
const CATALOGUE_CHARACTERS = 12_000;
const TURNS = { count: 6, characters: 500 };

/** Reads a message by rule, and asks a model about one that the rules cannot read. */
@Injectable()
export class MessageReader {
  constructor(
    private readonly settings: Settings,
    private readonly commands: CommandService,
    private readonly metrics: Metrics,
  ) {}

  byRule({ conversation, scripts }: TurnRequest, catalogue: Catalogue): Interpretation {
    const exact = this.settings.os.preprocessor === 'off';
    const reading = catalogue.interpret(conversation.command, { exact, scripts });
    if (reading.kind === 'commands' && reading.commands.some(({ corrected }) => corrected)) {
      this.metrics.countCorrection('rule');
    }
    return reading;
  }

  mayAskModel({ catalogue, request }: Turn): boolean {
    const isSetUp = this.settings.os.preprocessor === 'llm' && !catalogue.find(CORRECTOR)!.spec.needs;
    return isSetUp && request.conversation.command.length <= LONGEST_MESSAGE;
  }

  /** The answer is a guess like any other. Gives nothing when there is no budget or no usable answer. */
  async byModel(turn: Turn, named?: string): Promise<Interpretation | undefined> {
    // A resend keeps to what the first attempt made of the message, since a model may now answer otherwise.
    const [earlier] = (await turn.idempotency?.findEarlier(1)) ?? [];
    const answer = earlier?.invocation.line ?? (await this.ask(turn));
    const reading = answer
      ? judge(answer, turn.request.conversation.command, turn.catalogue, named)
      : undefined;
    if (reading?.kind === 'commands') this.metrics.countCorrection('model');
    return reading;
  }

  private async ask({ account, agent, catalogue, client, request }: Turn): Promise<string | undefined> {
    const { conversation } = request;
    const usages = new HelpPages(catalogue, account).entries.map(usageLine).join('\n');
    const text = conversation.command;
    const command = {
      ...CORRECTOR,
      text,
      typed: text,
      flags: { catalogue: shorten(usages, CATALOGUE_CHARACTERS) },
    };
    const history = tailOf(
      conversation.earlier.filter(({ role }) => role !== 'system'),
      TURNS.count,
      TURNS.characters,
    );
    try {
      const job = await this.commands.submit({ account, agent, catalogue, command, history });
      const event = await job.wait(Date.now() + CORRECTION_SECONDS * 1000, client);
      if (!event) await job.cancel();
      return event?.type === 'ended' && event.outcome.status === 'ok' ? contentOf(event.outcome) : undefined;
    } catch (error) {
      if (!Refusal.from(error)) throw error;
      return undefined;
    }
  }
}

/** `named` is the environment that the agent asked for. Nothing dangerous is offered from any other. */
function judge(
  answer: string,
  typed: string,
  catalogue: Catalogue,
  named?: string,
): Interpretation | undefined {
  const interpretation = catalogue.interpret(answer);
  let offer = interpretation.kind === 'offer' ? interpretation.offer : undefined;
  if (interpretation.kind === 'commands') {
    const command = interpretation.commands[0]!;
    const call = command.inner ?? command;
    if (!call.pipe && !isDangerous(catalogue.find(call)!.spec)) {
      return { kind: 'commands', commands: [{ ...command, typed, corrected: true }] };
    }
    const reason = 'This is a guess, and such a command runs only when typed exactly.';
    offer = { reason, lines: [catalogue.lineOf(command)] };
  }
  const isElsewhere = (line: string) =>
    catalogue.entriesIn(line).some(({ environment, spec }) => environment !== named && isDangerous(spec));
  // A form to fill in has no line to check.
  const mayStray = named !== undefined && (!offer?.lines.length || offer.lines.some(isElsewhere));
  return offer && !mayStray ? { kind: 'offer', offer } : undefined;
}
