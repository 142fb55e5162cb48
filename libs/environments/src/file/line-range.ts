export interface LineRange {
  first: number;
  last: number;
}

/** Reads `10-40`, `10` or `10-`. A colon, comma, dash or two dots may stand for the hyphen. */
export function parseRange(text: string): LineRange | undefined {
  const [, from, mark, to] = /^\s*(\d{1,15})\s*(?:([-–:,]|\.\.)\s*(\d{1,15})?\s*)?$/.exec(text) ?? [];
  const first = Number(from);
  const last = mark ? Number(to ?? Infinity) : first;
  return first >= 1 && last >= first ? { first, last } : undefined;
}
