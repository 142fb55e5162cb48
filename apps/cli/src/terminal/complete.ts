import type { CompleterResult } from 'node:readline';
import type * as Api from '@world/admin-api';

/** What completion needs from a row of `GET /v1/commands`. */
export type KnownCommand = Pick<Api.KnownCommand, 'environment' | 'action' | 'flags'>;

/** Completes the last word of a line: an environment, an action or a flag. */
export function complete(known: readonly KnownCommand[], line: string): CompleterResult {
  const words = line.replace(/^\s*(jobs\s+start\s+)?/, '').split(/\s+/);
  const partial = words.pop()!;
  const matches = candidatesAfter(known, words, partial).filter((word) => word.startsWith(partial));
  return [[...new Set(matches)].map((word) => `${word} `), partial];
}

function candidatesAfter(
  known: readonly KnownCommand[],
  words: readonly string[],
  partial: string,
): string[] {
  const [first, second] = words;
  // The top-level `help` is listed under `os`, which nobody types.
  const environments = known.map(({ environment }) => environment).filter((name) => name !== 'os');
  if (first === undefined) return [...environments, 'help', 'exit'];
  if (first === 'help') return words.length === 1 ? environments : [];

  const own = known.filter(({ environment }) => environment === first);
  const actions = own.map(({ action }) => action);
  if (second === undefined) return actions;
  if (second === 'help') return words.length === 2 ? actions : [];
  const flags = own.find(({ action }) => action === second)?.flags ?? [];
  return partial === '' || partial.startsWith('-') ? flags.map((flag) => `--${flag}`) : [];
}
