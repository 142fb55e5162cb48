import type { Database, Dialect } from '../database';

export interface AgentIdentity {
  id: string;
  name: string;
  accountId: string;
  /** The name of its key, or null if that has been revoked. */
  key: string | null;
}

/** All that one agent keeps, taken as a whole. */
export class AgentDataRepository {
  constructor(
    private readonly db: Database,
    private readonly dialect: Dialect,
  ) {}

  /** Also finds an agent of a revoked key, whose data is still there. */
  find(id: string): Promise<AgentIdentity | undefined> {
    return this.db
      .selectFrom('agents')
      .leftJoin('accounts', 'accounts.id', 'agents.account_id')
      .select(['agents.id', 'agents.name', 'account_id as accountId', 'accounts.name as key'])
      .where('agents.id', '=', id)
      .executeTakeFirst();
  }
}
