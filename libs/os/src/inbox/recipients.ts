import { isWithin, oneLine } from '@world/common';
import type { Invocation } from '@world/jobs';
import { type Agent, CommandError } from '@world/sdk';
import { agentIdOf, type Store } from '@world/store';

/** A name may have spaces, so it can be any of the first few words. */
const MOST_NAME_WORDS = 8;
const NAMES_COMPARED = 2000;
const NAMES_OFFERED = 5;

/** The agent with no name goes by the name of its key. */
export function addressOf({ name, account }: Agent): string {
  return name || account;
}

/**
 * Splits `<agent> <text>`. A name that the sender's key has never used is an error, so that a typo does not go
 * unnoticed.
 */
export async function requireRecipient(
  store: Store,
  { accountId, agent: sender }: Invocation,
  line: string,
): Promise<{ id: string; name: string; text: string }> {
  const words = line.split(' ', MOST_NAME_WORDS);
  const names = words.map((_, index) => words.slice(0, index + 1).join(' ')).reverse();
  const readings = names.flatMap((name) =>
    [...new Set([name, name.replace(/^@|[:,]$/g, '')])].map((bare) => ({
      id: agentIdOf(accountId, bare),
      name: bare,
      text: line.slice(name.length + 1),
    })),
  );
  const known = await store.accounts.knownAgents(readings.map(({ id }) => id));
  const named = readings.find(({ id, text }) => known.has(id) && text.trim());
  if (named) return named;
  const unnamed = readings.find(({ name }) => name === sender.account);
  if (unnamed) return { ...unnamed, id: agentIdOf(accountId, '') };

  const typed = words[0]!;
  const others = (await store.accounts.agentNames(accountId, NAMES_COMPARED)).filter(
    (name) => name !== sender.name,
  );
  const near = others.filter((name) => isWithin(2, name.toLowerCase(), typed.toLowerCase()));
  const offered = (near.length > 0 ? near : others)
    .slice(0, NAMES_OFFERED)
    .map((name) => JSON.stringify(name));
  const advice =
    near.length > 0
      ? `Did you mean ${offered.join(' or ')}?`
      : offered.length > 0 && `Its agents include ${offered.join(', ')}.`;
  const problem = `This key has no agent "${oneLine(typed, 60)}", so nothing was sent.`;
  throw new CommandError(
    [problem, advice, 'An agent exists once it has sent a command or has been defined.']
      .filter(Boolean)
      .join(' '),
  );
}
