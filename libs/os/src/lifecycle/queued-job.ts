import { oneLine } from '@world/common';
import type { Invocation, Job } from '@world/jobs';
import type { Submission } from './submission';

/** How a command goes on its queue. */
export function queuedJobOf({
  invocation,
  entry,
  live = false,
}: Submission): Omit<Job<Invocation>, 'priority'> {
  const { id, agent, line, parent, accountId: group } = invocation;
  // It must not wait for the turn that the script which started it holds.
  const ownQueue = entry.spec.serial && !invocation.approved ? parent?.turns?.[entry.queue] : undefined;
  const title = `${oneLine(line, 80)} | ${agent.account}${agent.name && `/${agent.name}`}`;
  const serialKey = entry.spec.serial && !ownQueue ? agent.id : undefined;
  return { id, queue: ownQueue ?? entry.queue, title, payload: invocation, live, group, serialKey };
}
