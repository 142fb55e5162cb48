// With no zone or locale given, Intl uses the operator's own.
const FULL = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'long' });
const MOMENT = new Intl.DateTimeFormat(undefined, {
  month: 'short',
  day: 'numeric',
  hour: 'numeric',
  minute: '2-digit',
  second: '2-digit',
});
const WITH_YEAR = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'medium' });
const CLOCK = new Intl.DateTimeFormat(undefined, { timeStyle: 'medium' });
const RELATIVE = new Intl.RelativeTimeFormat('en', { style: 'short' });

const UNITS = { day: 86_400_000, hour: 3_600_000, minute: 60_000 } as const;

export const formatFullTime = (time: string) => FULL.format(new Date(time));

/** Leaves out the date if it is today's, and the year if it is this one. */
export function formatTime(time: string | number): string {
  const date = new Date(time);
  const now = new Date();
  if (date.getFullYear() !== now.getFullYear()) return WITH_YEAR.format(date);
  return (date.toDateString() === now.toDateString() ? CLOCK : MOMENT).format(date);
}

export function formatRelative(time: string, now: number): string {
  const offset = Date.parse(time) - now;
  for (const [unit, ms] of Object.entries(UNITS)) {
    if (Math.abs(offset) >= ms) return RELATIVE.format(Math.round(offset / ms), unit as keyof typeof UNITS);
  }
  return offset > 5000 ? 'in under a minute' : 'just now';
}

export function formatDuration(ms: number): string {
  if (ms < 1000) return `${ms} ms`;
  if (ms < 59_950) return `${(ms / 1000).toFixed(1)} s`;
  const minutes = Math.round(ms / UNITS.minute);
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export const daysAgo = (days: number, now: number) => new Date(now - days * UNITS.day).toISOString();

/** As a `datetime-local` input takes it. */
export function toLocalInput(time?: string): string {
  const date = new Date(time ?? NaN);
  if (Number.isNaN(date.getTime())) return '';
  return new Date(date.getTime() - date.getTimezoneOffset() * UNITS.minute).toISOString().slice(0, 16);
}
