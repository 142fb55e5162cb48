import type { KnownCommand } from '@world/admin-api';

/** Every pattern worth offering: all commands, each environment, and each command. */
export function patternsOf(commands: readonly KnownCommand[]): string[] {
  const names = commands.flatMap(({ environment, action }) =>
    action === 'help' ? [] : [`${environment} *`, `${environment} ${action}`],
  );
  return [...new Set(['*', ...names])];
}
