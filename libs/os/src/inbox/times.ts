import { DAY_MS, formatTime, HOUR_MS, MINUTE_MS, oneLine } from '@world/common';
import { parseSpan } from '@world/config';
import { CommandError } from '@world/sdk';

const FURTHEST_DAYS = 366;
const TIME =
  /^(?:at )?(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d(?:\.\d{1,3})?)?)(Z| UTC|[+-]\d\d:\d\d)?(?:\s+|$)/i;
/** `90s`, or `in 15 minutes`. */
const SPAN = /^(?:in )?(\d+(?:\.\d+)? [a-z]+|\S+)(?:\s+|$)/i;

const LARGEST_FIRST = Object.entries({ d: DAY_MS, h: HOUR_MS, m: MINUTE_MS });

/** In the largest unit that divides it, such as `90s` or `2h`. */
export function formatSpan(ms: number): string {
  const [unit, size] = LARGEST_FIRST.find(([, each]) => ms % each === 0) ?? ['s', 1000];
  return `${ms / size}${unit}`;
}

export function requireSpan(
  flag: string,
  text: string,
  limits: { shortestMs: number; longestMs: number },
): number {
  const ms = parseSpan(text);
  if (ms === undefined) {
    throw new CommandError(`${flag} takes a span such as 90s, 10m or 2h, not "${oneLine(text, 40)}".`);
  }
  if (ms < limits.shortestMs) {
    throw new CommandError(`${flag} must be at least ${formatSpan(limits.shortestMs)}.`);
  }
  if (ms > limits.longestMs) {
    throw new CommandError(`${flag} must be at most ${formatSpan(limits.longestMs)}.`);
  }
  return ms;
}

/** Splits `<when> <text>`. A time with no zone is in UTC, like the time on the screen. */
export function requireWhen(line: string): { at: number; text: string } {
  const time = TIME.exec(line);
  const [when = '', span = ''] = time ?? SPAN.exec(line) ?? [];
  const at = time ? timeOf(time) : Date.now() + (parseSpan(span) ?? NaN);
  if (Number.isNaN(at)) {
    const expected = 'a span such as 90s or 2h, nor a time such as 2027-01-05T09:00Z';
    throw new CommandError(`"${oneLine(when, 40)}" is neither ${expected}.`);
  }
  if (time && at < Date.now()) {
    throw new CommandError(`That time has passed: it is ${formatTime(Date.now())}.`);
  }
  if (at > Date.now() + FURTHEST_DAYS * DAY_MS) {
    throw new CommandError(`A reminder can be at most ${FURTHEST_DAYS} days away.`);
  }
  const text = line.slice(when.length);
  if (!text.trim()) throw new CommandError('It needs a text after the time.');
  return { at, text };
}

function timeOf([, day, clock, zone = 'Z']: RegExpExecArray): number {
  // `Date.parse` would read 30 February as a day in March.
  const exists = new Date(day!).toJSON()?.startsWith(day!);
  return exists ? Date.parse(`${day}T${clock}${/^[+-]/.test(zone) ? zone : 'Z'}`) : NaN;
}
