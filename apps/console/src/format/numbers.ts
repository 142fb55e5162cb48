import type { Usage } from '@world/admin-api';

const COMPACT = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });
const DOLLARS = new Intl.NumberFormat('en', { style: 'currency', currency: 'USD' });
const SMALL_DOLLARS = new Intl.NumberFormat('en', {
  style: 'currency',
  currency: 'USD',
  maximumSignificantDigits: 2,
});
const BYTE_UNITS = ['B', 'KB', 'MB', 'GB', 'TB'];

export const formatCount = (count: number) =>
  count < 10_000 ? count.toLocaleString('en') : COMPACT.format(count);

/** One model call often costs less than a cent. */
export const formatUsd = (usd: number) => (usd > 0 && usd < 0.095 ? SMALL_DOLLARS : DOLLARS).format(usd);

export const tokensOf = ({ input_tokens, output_tokens }: Usage) => input_tokens + output_tokens;

export function formatUsage(usage: Usage): string {
  const tokens = `${formatCount(tokensOf(usage))} tokens`;
  return usage.usd ? `${tokens} · ${formatUsd(usage.usd)}` : tokens;
}

export function formatBytes(bytes: number): string {
  const power = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), BYTE_UNITS.length - 1);
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${BYTE_UNITS[power]}`;
}

export const plural = (count: number, noun: string) =>
  `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
