import { DAY_MS, HOUR_MS, MINUTE_MS } from '@world/common';

export interface Rate {
  count: number;
  periodMs: number;
}

const UNIT_MS = { s: 1000, m: MINUTE_MS, h: HOUR_MS, d: DAY_MS, w: 7 * DAY_MS };
const UNIT = '[smhdw]|(?:sec|second|min|minute|hr|hour|day|week)s?';
const RATE = new RegExp(String.raw`^(\d{1,9}) ?/ ?([1-9]\d{0,3})? ?(${UNIT})$`);
const SPAN = new RegExp(String.raw`(\d{1,9}(?:\.\d{1,3})?) ?(${UNIT})(?![a-z]) ?`, 'gy');

const unitMs = (unit: string) => UNIT_MS[unit[0] as keyof typeof UNIT_MS];

/** Reads `90s`, `15 minutes`, `1.5h` or `1h30m`, and gives milliseconds. */
export function parseSpan(text: string): number | undefined {
  const span = text.trim().toLowerCase();
  const parts = [...span.matchAll(SPAN)];
  if (!span || parts.map(([part]) => part).join('') !== span) return undefined;
  return Math.round(parts.reduce((sum, [, count, unit]) => sum + Number(count) * unitMs(unit!), 0));
}

/** Reads `5/h`, `2000/day` or `100/15m`. */
export function parseRate(text: string): Rate | undefined {
  const [, count, multiple = '1', unit] = RATE.exec(text.trim().toLowerCase()) ?? [];
  if (!unit) return undefined;
  return { count: Number(count), periodMs: Number(multiple) * unitMs(unit) };
}
