import { Injectable } from '@nestjs/common';
import { shorten } from '@world/common';
import { Settings } from '@world/config';
import type { Interpretation, ParsedCommand } from '@world/interpreter';
import { contentOf } from '@world/jobs';
import { CORRECTION_SECONDS, CORRECTOR, HelpPages, usageLine } from '../builtins';
import type { Catalogue } from '../catalogue';
import { CommandService } from '../lifecycle';
import { Refusal } from '../policy';
import { Metrics } from '../telemetry';
import { tailOf } from './history';
import type { Turn } from './turn';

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

  byRule(message: string, catalogue: Catalogue): Interpretation {
    const reading = catalogue.interpret(message, { exact: this.settings.os.preprocessor === 'off' });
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
  async byModel(turn: Turn): Promise<Interpretation | undefined> {
    // A resend keeps to what the first attempt made of the message, since a model may now answer otherwise.
    const [earlier] = (await turn.idempotency?.findEarlier(1)) ?? [];
    const answer = earlier?.invocation.line ?? (await this.ask(turn));
    const reading = answer ? judge(answer, turn.request.conversation.command, turn.catalogue) : undefined;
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

function judge(answer: string, typed: string, catalogue: Catalogue): Interpretation | undefined {
  const interpretation = catalogue.interpret(answer);
  if (interpretation.kind === 'offer') return interpretation;
  if (interpretation.kind !== 'commands') return undefined;

  const command = interpretation.commands[0]!;
  if (!isTooBoldToGuess(command, catalogue)) {
    return { kind: 'commands', commands: [{ ...command, typed, corrected: true }] };
  }
  return {
    kind: 'offer',
    offer: {
      reason: 'This is a guess, and such a command runs only when typed exactly.',
      lines: [catalogue.lineOf(command)],
    },
  };
}

function isTooBoldToGuess(command: ParsedCommand, catalogue: Catalogue): boolean {
  const { effect, text } = catalogue.find(command.inner ?? command)!.spec;
  return effect === 'risky' || text?.kind === 'verbatim';
}
