import type { KnownCommand } from '@world/admin-api';

const MOST_SUGGESTED = 14;

/** The environments that the text could begin, or the commands once it names one. */
export function suggest(known: readonly KnownCommand[], text: string): string[] {
  const typed = text.trimStart();
  // The top-level `help` is listed under `os`, which nobody types.
  const lines = known.map(({ environment, action }) =>
    environment === 'os' ? action : typed.includes(' ') ? `${environment} ${action}` : environment,
  );
  return [...new Set(lines)].filter((line) => line.startsWith(typed)).slice(0, MOST_SUGGESTED);
}
