import { DAY_MS, isRecord, messageOf } from '@world/common';
import { parseSpan } from '@world/config';
import { Refusal } from '@world/os';
import { Cron } from 'croner';

/** As the operator wrote it. The zone is UTC unless one is given. */
export type Schedule = { cron: string; timezone?: string } | { every: string };

const SPAN_MS = { least: 1000, most: 366 * DAY_MS };
const LONGEST_FIELD = 200;
const FORMS =
  'schedule must be {"cron": "0 9 * * *"}, with a "timezone" if it is not UTC, or {"every": "15m"}.';

/** Throws a `Refusal` unless the value is a schedule that will fire. */
export function readSchedule(value: unknown, now = Date.now()): Schedule {
  const fields = isRecord(value) ? Object.entries(value).filter(([, text]) => text !== null) : [];
  const names = fields.map(([name]) => name).sort();
  if (!['every', 'cron', 'cron,timezone'].includes(names.join())) throw invalid(FORMS);
  for (const [name, text] of fields) {
    if (typeof text === 'string' && text.length <= LONGEST_FIELD) continue;
    throw invalid(`schedule.${name} must be a text of at most ${LONGEST_FIELD} characters.`);
  }
  const schedule = Object.fromEntries(fields) as Schedule;
  if ('every' in schedule) requireSpan(schedule.every);
  else requirePattern(schedule, now);
  return schedule;
}

/** The first firing after `now`. A span is counted from the `last` firing's own time, so lateness does not add up. */
export function nextFiring(schedule: Schedule, now: number, last = now): number | undefined {
  if ('every' in schedule) {
    const span = parseSpan(schedule.every)!;
    return last + (Math.floor((now - last) / span) + 1) * span;
  }
  // Given no function to call, it sets no timer.
  const cron = new Cron(schedule.cron, { timezone: schedule.timezone ?? 'UTC', mode: '5-or-6-parts' });
  return cron.nextRun(new Date(now))?.getTime();
}

/** The next firings of a schedule that begins now. A cron pattern may have fewer left. */
export function nextFirings(schedule: Schedule, count: number, now = Date.now()): number[] {
  const next = count > 0 ? nextFiring(schedule, now) : undefined;
  return next === undefined ? [] : [next, ...nextFirings(schedule, count - 1, next)];
}

function requireSpan(every: string): void {
  const span = parseSpan(every) ?? 0;
  if (span >= SPAN_MS.least && span <= SPAN_MS.most) return;
  throw invalid(`schedule.every must be a span from 1s to 366d, such as 15m or 1h30m, not "${every}".`);
}

function requirePattern({ cron, timezone }: { cron: string; timezone?: string }, now: number): void {
  try {
    new Intl.DateTimeFormat('en', { timeZone: timezone });
  } catch {
    throw invalid(`schedule.timezone must be a zone such as Europe/Berlin, not "${timezone}".`);
  }
  // The library would take text with a colon for a single date.
  if (!/^(@\w+|[^\s:]+(\s+[^\s:]+){4,5})$/.test(cron.trim())) {
    const fields = 'minute, hour, day of the month, month and day of the week';
    throw invalid(`schedule.cron needs five fields (${fields}), such as "0 9 * * 1-5", not "${cron}".`);
  }
  let first: number | undefined;
  try {
    first = nextFiring({ cron, timezone }, now);
  } catch (error) {
    throw invalid(`schedule.cron "${cron}" cannot be read. ${messageOf(error).replace(/^Cron\w+: /, '')}`);
  }
  if (first === undefined) throw invalid(`schedule.cron "${cron}" would never fire.`);
}

const invalid = (message: string) => new Refusal('invalid', 'invalid_schedule', message);
