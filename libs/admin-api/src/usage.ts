import type { Page } from './page';

export interface Usage {
  input_tokens: number;
  output_tokens: number;
  /** Null where a price is missing. */
  usd: number | null;
}

export interface CallUsage extends Usage {
  calls: number;
}

/** `GET /admin/usage`, oldest first. It takes `key`, `agent`, `model`, and the days `since` and `until`. */
export interface UsageList extends Page<
  CallUsage & { id: number; day: string; key: string; agent: string; model: string }
> {
  total: CallUsage;
}

export interface UsageSum extends CallUsage {
  /** The cost of those calls that have a price. */
  priced_usd: number;
}

export const USAGE_GROUPS = ['day', 'key', 'agent', 'model'] as const;
export type UsageGroup = (typeof USAGE_GROUPS)[number];

/**
 * `GET /admin/usage/summary?by=`, with the filters of `GET /admin/usage`. Days are in order, and all are there that
 * have usage. The other groups are the `limit` largest, by `order`: `tokens` or `usd`.
 */
export interface UsageSummary {
  /** `key` is set for agents, whose names repeat between keys. */
  data: (UsageSum & { name: string; key?: string })[];
  has_more: boolean;
  total: UsageSum;
}
