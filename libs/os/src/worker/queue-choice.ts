import { type Settings, StartupError } from '@world/config';

/** The queues that a process takes. A name also stands for the queues below it, as `shell` does for `shell.files`. */
export interface QueueChoice {
  /** Default: all. */
  only?: readonly string[];
  except?: readonly string[];
}

export function isChosen(queue: string, { only, except = [] }: QueueChoice): boolean {
  const isIn = (list: readonly string[]) =>
    list.some((name) => queue === name || queue.startsWith(`${name}.`));
  return (!only || isIn(only)) && !isIn(except);
}

export function requireKnownQueues(
  queues: readonly string[],
  { only, except = [] }: QueueChoice,
  { jobs }: Settings,
): void {
  const withGroups = [...queues, ...queues.map((queue) => queue.split('.')[0]!)];
  requireAmong(withGroups, '--queues', only ?? []);
  requireAmong(withGroups, '--except', except);
  // A worker that takes only some queues may not know all that the shared settings name.
  if (only) return;
  // These must go on working where the shell is switched off.
  requireAmong([...queues, 'shell'], 'WORLD_CONCURRENCY', [...jobs.concurrency.keys()]);
  requireAmong([...queues, 'shell'], 'WORLD_RATE_LIMITS', [...jobs.rateLimits.keys()]);
}

function requireAmong(known: readonly string[], place: string, named: readonly string[]): void {
  const unknown = named.filter((name) => !known.includes(name));
  if (unknown.length > 0) {
    throw new StartupError(
      `${place} names no such queue as ${unknown.join(' or ')}. The queues are: ${[...new Set(known)].join(', ')}.`,
    );
  }
}
