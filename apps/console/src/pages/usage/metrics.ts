import type { UsageSum } from '@world/admin-api';
import { formatCount, formatUsd, tokensOf } from '../../format/numbers';

export const METRICS = {
  tokens: { label: 'Tokens', amountOf: tokensOf, format: formatCount },
  usd: { label: 'Money', amountOf: ({ priced_usd }: UsageSum) => priced_usd, format: formatUsd },
};
export type Metric = keyof typeof METRICS;

/** These sums cover many rows, and change slowly. */
export const POLL_MS = 30_000;
