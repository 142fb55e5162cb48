import type { Reply } from '@world/client';

/** 0 if every command went well, 2 if one is pending, and 1 for anything else, also if nothing ran. */
export function exitCodeOf({ commands }: Reply): number {
  const stop = commands.find(({ status }) => status !== 'ok' && status !== 'planned');
  if (stop?.status === 'pending') return 2;
  return stop || commands.length === 0 ? 1 : 0;
}
