import { oneLine } from '@world/common';
import type { Interpretation, Offer } from '@world/interpreter';
import type { Turn } from './turn';

const ACTIONS_CHARACTERS = 600;

/** Says why nothing ran, and gives the hints for it. */
export function explainInaction(
  turn: Turn,
  interpretation: Exclude<Interpretation, { kind: 'commands' }>,
): string[] {
  if (interpretation.kind === 'offer') {
    const { offer } = interpretation;
    return showOffer(turn, 'Nothing ran.', offer) ? [] : [helpFor(offer.environment)];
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
  const advice = actionsOf(turn, named) ?? 'Send one on a line of its own, such as: help';
  turn.screen.say(`Nothing ran: ${problem}. ${advice}`);
  return [helpFor(named)];
}

/** Says whether it had a line to offer that this key may send. */
export function showOffer(turn: Turn, lead: string, { reason, lines, environment }: Offer): boolean {
  const { catalogue, account } = turn;
  const inScope = lines.filter((line) => catalogue.entriesIn(line).every((entry) => account.allows(entry)));
  const allowed = [...new Set(inScope.map((line) => catalogue.redactedLine(line)))];
  const invitation = allowed.length === 1 ? 'If you mean it, send:' : 'Send the one that you mean:';
  const problem = [lead, reason, actionsOf(turn, environment)].filter(Boolean).join(' ');
  turn.screen.say([problem, ...(allowed.length > 0 ? [invitation, ...allowed] : [])].join('\n'));
  return allowed.length > 0;
}

/** Names the actions of an environment that this key may run, if there are any besides its help. */
function actionsOf({ catalogue, account }: Turn, environment = ''): string | undefined {
  const allowed = catalogue.entriesOf(environment).filter((entry) => account.allows(entry));
  const names = allowed.map(({ spec }) => spec.name);
  if (names.every((name) => name === 'help')) return undefined;
  return `The actions of ${environment} are: ${oneLine(names.join(', '), ACTIONS_CHARACTERS)}.`;
}

function helpFor(environment?: string): string {
  return environment ? `${environment} help` : 'help';
}
