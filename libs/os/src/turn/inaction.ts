import type { Interpretation, Offer } from '@world/interpreter';
import type { Turn } from './turn';

/** Says why nothing ran, and gives the hints for it. */
export function explainInaction(
  turn: Turn,
  interpretation: Exclude<Interpretation, { kind: 'commands' }>,
): string[] {
  if (interpretation.kind === 'offer') {
    return showOffer(turn, 'Nothing ran.', interpretation.offer) ? [] : ['help'];
  }
  const named = interpretation.kind === 'attempt' ? interpretation.environment : undefined;
  const environment = turn.catalogue.environments.find(({ name }) => name === named);
  // With nothing but `help`, as when an MCP server is down, its details say why.
  if (environment?.details && environment.commands.length === 1) {
    turn.screen.say(`Nothing ran. ${environment.details}`);
    return ['help'];
  }
  const problem =
    interpretation.kind === 'mention' ? 'that message holds no command' : 'that is not a known command';
  turn.screen.say(`Nothing ran: ${problem}. Send one on a line of its own, such as: help`);
  return [named ? `${named} help` : 'help'];
}

/** Says whether it had a line to offer that this key may send. */
export function showOffer(turn: Turn, lead: string, { reason, lines }: Offer): boolean {
  const allowed = lines.filter((line) =>
    turn.catalogue.entriesIn(line).every((entry) => turn.account.allows(entry)),
  );
  const invitation = allowed.length === 1 ? 'If you mean it, send:' : 'Send the one that you mean:';
  turn.screen.say([`${lead} ${reason}`, ...(allowed.length > 0 ? [invitation, ...allowed] : [])].join('\n'));
  return allowed.length > 0;
}
