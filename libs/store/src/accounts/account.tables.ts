import type { Generated } from 'kysely';

export interface AccountTables {
  accounts: {
    id: string;
    name: string;
    key_hash: string | null;
    rules: string;
    paused: number;
    hard_paused: Generated<number>;
    agent_count: number;
    created_at: number;
  };
  agents: { id: string; account_id: string; name: string; paused: Generated<number>; spend: string | null };
}
