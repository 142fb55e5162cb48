import { parseRate, type Rate } from './rate';

/** Money is counted in whole billionths of a dollar, so that its sums are exact. */
export const NANO_PER_USD = 1e9;

/** The caps of a key or an agent, as the operator wrote them. */
export interface Spend {
  tokens?: string;
  usd?: string;
}

export type SpendUnit = keyof Spend;

/** In dollars for a million tokens. */
export interface Price {
  input: number;
  output: number;
}

const AMOUNTS: Record<SpendUnit, RegExp> = { tokens: /^\d{1,12}$/, usd: /^\d{1,6}(\.\d{1,9})?$/ };
const PRICE = /^(\d{1,6}(?:\.\d{1,9})?) ?\/ ?(\d{1,6}(?:\.\d{1,9})?)$/;

export const SPEND_UNITS = Object.keys(AMOUNTS) as SpendUnit[];

/** Reads `2000000/d` or `0.50/h`. The count is in tokens, or in billionths of a dollar. */
export function parseSpendRate(unit: SpendUnit, text: string): Rate | undefined {
  const [, amount = '', period] = /^([\d.]+) ?(\/.*)$/.exec(text.trim()) ?? [];
  const rate = AMOUNTS[unit].test(amount) ? parseRate(`1${period}`) : undefined;
  return rate && { ...rate, count: Math.round(Number(amount) * (unit === 'usd' ? NANO_PER_USD : 1)) };
}

/** A cap in words for a sentence: `$5/d` or `2000000 tokens/d`. */
export function formatSpendRate(unit: SpendUnit, rate: string): string {
  return unit === 'usd' ? `$${rate}` : rate.replace(/ ?\//, ' tokens/');
}

/** Reads `3/15`. */
export function parsePrice(text: string): Price | undefined {
  const [, input, output] = PRICE.exec(text) ?? [];
  return input ? { input: Number(input), output: Number(output) } : undefined;
}
