export interface Usage {
  input_tokens: number;
  output_tokens: number;
  /** Null where a price is missing. */
  usd: number | null;
}

export interface UsageSum extends Usage {
  calls: number;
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
