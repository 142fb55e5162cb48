import type { Generated } from 'kysely';

/** What some calls of one agent to one model cost on one day. The names are kept, since a key may be revoked. */
export interface Cost {
  /** In UTC, as `2027-03-01`. */
  day: string;
  account_id: string;
  account: string;
  agent_id: string;
  agent: string;
  model: string;
  input_tokens: number;
  output_tokens: number;
  /** In billionths of a dollar; null if a call had no price. */
  nano_usd: number | null;
}

export interface UsageRow extends Cost {
  calls: number;
}

export interface SpendingTables {
  model_usage: UsageRow & { id: Generated<number> };
  /** The most that each call under way can cost. */
  reservations: Cost & { id: string; renewed_at: number };
}

export const COST_COLUMNS = [
  'day',
  'account_id',
  'account',
  'agent_id',
  'agent',
  'model',
  'input_tokens',
  'output_tokens',
  'nano_usd',
] as const;
