import type { EnvironmentSpec } from '@world/sdk';
import { readWords } from './argv';
import { matchAt, trim } from './characters';
import type { Interpretation, InterpretOptions, WordsReading } from './interpretation';
import { looksLikeAttempt } from './mentions/attempts';
import { isBackgroundRequest } from './mentions/background';
import { commandsMeant } from './mentions/context';
import { Catalogue } from './names/catalogue';
import { startsCommand } from './names/find-name';
import { wordAt } from './names/words';
import { plan } from './plan';
import { type Reading, readCommand } from './reading';
import { blockAt } from './unwrap/blocks';
import { Scanner } from './unwrap/scanner';
import { scriptIn } from './unwrap/script-blocks';
import { type LiteralAt, ownTurn, withoutLastToken } from './unwrap/turn';

const BETWEEN_COMMANDS = /\s*(?:&&\s*)?/y;
const MOST_EXACT = 11;
/** Reading a command can take a pass over the message, so their number is bounded. */
const MOST_LOOKS = 60;

/**
 * Turns what a model typed into commands, in four stages:
 *
 * 1. `ownTurn` keeps the model's own reply, without its reasoning or template tokens.
 * 2. `Scanner` takes off the wrapping, and has `readCommand` name, parse and judge each command where it stands.
 * 3. `commandsMeant` drops those that the prose around them only mentions.
 * 4. `plan` takes the rest in order, up to the first that may not run.
 */
export class Interpreter {
  private readonly catalogue: Catalogue;

  constructor(environments: readonly EnvironmentSpec[]) {
    this.catalogue = new Catalogue(environments);
  }

  interpret(message: string, { exact = false, scripts = false }: InterpretOptions = {}): Interpretation {
    const text = trim(message);
    if (exact) return this.interpretExactly(text, scripts);

    const whole = readCommand(this.catalogue, text, 0);
    if (whole && needsNoUnwrapping(whole, text)) {
      // Literal lines that nothing encloses keep the white space at the end of the message.
      const keepsEnd = whole.kind === 'understood' && whole.literal && whole.args.openEnded;
      return plan([(keepsEnd && readCommand(this.catalogue, message, message.indexOf(text))) || whole]);
    }

    const pieces = new Scanner(this.catalogue, scripts).scan(ownTurn(text, literalFinder(this.catalogue)));
    if (isBackgroundRequest(pieces)) return { kind: 'mention' };
    if (!looksLikeAttempt(this.catalogue, pieces)) return plan(commandsMeant(pieces));
    const first = wordAt(text, 0)?.text ?? '';
    return { kind: 'attempt', environment: this.catalogue.environments.exact(first)?.items[0]?.spec.name };
  }

  /** For a command that a script runs as a program. Its text may be missing, since it can come from standard input. */
  interpretWords(argv: readonly string[]): WordsReading {
    return readWords(this.catalogue, argv);
  }

  private interpretExactly(text: string, scripts: boolean): Interpretation {
    const block = scripts ? blockAt(text, 0) : undefined;
    if (block?.end === text.length && scriptIn(block, 0)) return this.interpret(text, { scripts });

    const readings: Reading[] = [];
    for (let at = 0; at < text.length && readings.length < MOST_EXACT;) {
      const reading = readCommand(this.catalogue, text, at, { delimited: true });
      if (reading?.kind !== 'understood' || !reading.exact) {
        return {
          kind: 'attempt',
          environment: reading?.kind === 'unknown' ? reading.environment : undefined,
        };
      }
      readings.push(reading);
      at = reading.end + matchAt(BETWEEN_COMMANDS, text, reading.end)![0].length;
    }
    return plan(readings);
  }
}

function literalFinder(catalogue: Catalogue): LiteralAt {
  let looks = 0;
  return (message, at) => {
    if (!startsCommand(catalogue, message, at) || looks++ >= MOST_LOOKS) return undefined;
    const reading = readCommand(catalogue, message, at);
    if (reading?.kind !== 'understood' || !reading.literal || reading.args.cutOff) return undefined;
    return { end: reading.end, isOpen: Boolean(reading.args.openEnded) };
  };
}

/** The message is one command, and anything in it that looks like markup is its text. */
function needsNoUnwrapping(reading: Reading, message: string): boolean {
  if (reading.kind !== 'understood' || reading.end < message.length) return false;
  const { args, command } = reading;
  if (reading.literal && withoutLastToken(message) !== message) return false;
  if (reading.verbatim || reading.literal) return !command.corrected;
  const isSafe = ({ quotes, text }: (typeof args.values)[number]) =>
    quotes !== undefined || !/[<[]/.test(text);
  return (
    !args.stray && !args.remark && !args.cutOff && [...args.values, ...args.flags.values()].every(isSafe)
  );
}
