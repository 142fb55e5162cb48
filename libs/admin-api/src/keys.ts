import type { Time } from './page';

/** Rates such as `2000000/d` and `5/d`. */
export interface Spend {
  tokens?: string;
  usd?: string;
}

/** How much of a budget or a spending cap its open period has used. */
export interface Allowance {
  unit: 'commands' | 'tokens' | 'usd';
  /** The commands that it counts, or null for a spending cap. */
  pattern: string | null;
  /** As the operator wrote it. */
  rate: string;
  limit: number;
  used: number;
  /** Null while no period is open. */
  resets_at: Time | null;
}

export interface PauseState {
  paused: boolean;
  hard?: true;
}

export interface Key extends PauseState {
  name: string;
  allow: string[] | null;
  approve: string[];
  budgets: Record<string, string>;
  spend: Spend | null;
  allowances: Allowance[];
  created_at: Time;
  storage_bytes: number;
}

/** `GET /admin/keys`. The pause is that of all keys. */
export interface KeyList extends PauseState {
  data: Key[];
}

/** `POST /admin/keys`, and `POST /admin/keys/{name}/rotate` */
export interface KeySecret {
  name: string;
  key: string;
}

/** A row of `GET /admin/commands`, which is not paged. With `key`, it lists only what that key may run. */
export interface KnownCommand {
  environment: string;
  action: string;
  usage: string;
  summary: string;
  effect: 'read' | 'write' | 'risky';
  flags: string[];
}
