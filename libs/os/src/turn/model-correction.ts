import { Injectable } from '@nestjs/common';
import type { Interpretation, ParsedCommand } from '@world/interpreter';
import { Brakes } from '../admission/brakes';
import { CORRECTION_SECONDS, CORRECTOR } from '../commands/corrector.environment';
import { HelpPages, usageLine } from '../commands/help/help-pages';
import { Launcher } from '../dispatch/launcher';
import { Refusal } from '../refusal';
import type { Catalogue } from '../registry/catalogue';
import { shorten, textOf } from '../support/text';
import { tailOf } from './history';
import type { Turn } from './turn';
import { whileWaiting } from './waiting';

const LONGEST_MESSAGE = 2000;
const CATALOGUE_CHARACTERS = 12_000;
const TURNS = { count: 6, characters: 500 };

/** Asks a model about a message that the rules could not read. Its answer is a guess like any other. */
@Injectable()
export class ModelCorrection {
  constructor(
    private readonly brakes: Brakes,
    private readonly launcher: Launcher,
  ) {}

  /** Gives nothing when there is no model, no budget or no usable answer. */
  async correct(turn: Turn, message: string): Promise<Interpretation | undefined> {
    const answer = await this.ask(turn, message).catch((error: unknown) => {
      if (!Refusal.from(error)) throw error;
    });
    return answer ? judge(answer, message, turn.scene.catalogue) : undefined;
  }

  private async ask(turn: Turn, message: string): Promise<string | undefined> {
    const { catalogue, earlier, client } = turn.scene;
    const entry = catalogue.find(CORRECTOR);
    if (!entry || entry.spec.needs || message.length > LONGEST_MESSAGE) return undefined;

    const commands = new HelpPages(catalogue, turn.account).entries.map(usageLine).join('\n');
    const input = { text: message, flags: { catalogue: shorten(commands, CATALOGUE_CHARACTERS) } };
    const invocation = turn.invoke(entry, input, message, `${CORRECTOR.environment} ${CORRECTOR.action}`);
    invocation.history = tailOf(
      earlier.filter(({ role }) => role !== 'system'),
      TURNS.count,
      TURNS.characters,
    );

    const payment = await this.brakes.pay(turn.account, entry);
    if (payment.denial) return void this.launcher.conclude(invocation, payment.denial);
    const flight = await payment.cover(this.launcher.launch(invocation, entry));
    const outcome = await whileWaiting(flight.outcome, client, Date.now() + CORRECTION_SECONDS * 1000);
    if (!outcome) this.launcher.cancel(invocation);
    return outcome?.status === 'ok' ? textOf(outcome.output) : undefined;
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
