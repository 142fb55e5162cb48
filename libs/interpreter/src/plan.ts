import { lineOf } from './draft';
import type { Interpretation, Offer, ParsedCommand } from './interpretation';
import type { Reading } from './reading';

const MOST_COMMANDS = 10;

/** Takes commands in order, up to the first that may not run. */
export function plan(readings: readonly Reading[]): Interpretation {
  const commands: ParsedCommand[] = [];
  for (const reading of readings) {
    if (reading.kind === 'understood' && !reading.offer && commands.length < MOST_COMMANDS) {
      commands.push(reading.command);
    } else if (commands.length > 0) {
      return { kind: 'commands', commands, withheld: whyWithheld(reading) };
    } else {
      if (reading.kind === 'understood' || reading.offer) {
        return { kind: 'offer', offer: whyWithheld(reading) };
      }
      return { kind: 'attempt', environment: reading.environment };
    }
  }
  return commands.length > 0 ? { kind: 'commands', commands } : { kind: 'mention' };
}

function whyWithheld(reading: Reading): Offer {
  if (reading.offer) return reading.offer;
  if (reading.kind === 'unknown') {
    const { environment } = reading;
    return { reason: 'What came next is not a command.', lines: environment ? [] : ['help'], environment };
  }
  const reason = `At most ${MOST_COMMANDS} commands run at once. Send the rest again, from this one.`;
  return { reason, lines: [lineOf(reading)] };
}
