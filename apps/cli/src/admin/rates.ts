import type { Spend } from '@world/admin-api';

/** The items of a repeatable option, each of whose values may be a comma list. */
export function split(values: string[]): string[] {
  return values.flatMap((value) => value.split(',')).map((item) => item.trim());
}

export function parseRates(values: string[], form: string): Record<string, string> {
  const pairs = split(values).map((text) => {
    const [, name, rate] = /^([^=]+)=(.+)$/.exec(text) ?? [];
    if (!name || !rate) throw new Error(`Write ${form}, not "${text}".`);
    return [name.trim(), rate.trim()] as const;
  });
  return Object.fromEntries(pairs);
}

export function parseSpend(values: string[]): Record<string, string> {
  return parseRates(values, 'a cap as "usd=5/d" or "tokens=2000000/d"');
}

export function formatRates(rates?: Record<string, string> | Spend | null): string {
  const pairs = Object.entries(rates ?? {}).map((rate) => rate.join('='));
  return pairs.join(', ') || '-';
}
