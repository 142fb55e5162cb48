import type { Generated } from 'kysely';

export interface DeletionTables {
  /** Triggers refuse new rows of these agents. A row goes when its agent is registered again. */
  deleted_agents: { id: Generated<number>; agent_id: string; is_named: number; is_done: number };
}
