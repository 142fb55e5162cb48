import type { Schedule } from '@world/admin-api';
import cronstrue from 'cronstrue';

/** A key's own agent has no name. */
export const agentLabel = (key: string, name: string) => (name ? `${key}/${name}` : key);

export function describeSchedule(schedule: Schedule): string {
  if ('every' in schedule) return `Every ${schedule.every}`;
  const zone = schedule.timezone ?? 'UTC';
  try {
    return `${cronstrue.toString(schedule.cron, { use24HourTimeFormat: true })} (${zone})`;
  } catch {
    // The gateway's scheduler knows a few forms that this library does not.
    return `${schedule.cron} (${zone})`;
  }
}

/** The task of a run that a message started begins with the same words to the model every time. */
export function titleOfRun({ origin, task }: { origin: string; task: string }): string {
  return origin === 'message' ? '(started by a message)' : task;
}
