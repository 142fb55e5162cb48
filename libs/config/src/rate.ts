export interface Rate {
  count: number;
  periodMs: number;
}

const UNIT_MS = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };
const RATE = /^(\d{1,9}) ?\/ ?([1-9]\d{0,3})? ?([smhdw]|(?:sec|second|min|minute|hr|hour|day|week)s?)$/;

/** Reads `5/h`, `2000/day` or `100/15m`. */
export function parseRate(text: string): Rate | undefined {
  const [, count, multiple = '1', unit] = RATE.exec(text.trim().toLowerCase()) ?? [];
  if (!unit) return undefined;
  return { count: Number(count), periodMs: Number(multiple) * UNIT_MS[unit[0] as keyof typeof UNIT_MS] };
}
