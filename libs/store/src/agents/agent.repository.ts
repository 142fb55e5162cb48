import { sql } from 'kysely';
import { agentIdOf } from '../accounts/account.repository';
import type { Database } from '../database';

/** An agent of a key that has not been revoked. `definition` and `state` are null unless it is hosted. */
export interface AgentRow {
  id: string;
  name: string;
  account_id: string;
  account: string;
  paused: number;
  definition: string | null;
  state: string | null;
}

export interface AgentFilter {
  /** A key's name. */
  account?: string;
  name?: string;
  hosted?: boolean;
  /** The id of the last agent of the page before. */
  after?: string;
  limit: number;
}

/** Every agent that has been seen, hosted or not. */
export class AgentRepository {
  constructor(private readonly db: Database) {}

  /** A key's agent with no name does not count towards its number of agent names. */
  async registerUnnamed(accountId: string): Promise<void> {
    await this.db
      .insertInto('agents')
      .values({ id: agentIdOf(accountId, ''), account_id: accountId, name: '' })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }

  find(id: string): Promise<AgentRow | undefined> {
    return this.agents().where('agents.id', '=', id).executeTakeFirst();
  }

  /** By the name of the key, then by their own. */
  list({ account, name, hosted, after, limit }: AgentFilter): Promise<AgentRow[]> {
    const follows = sql<boolean>`(accounts.name, agents.name) > (
      select accounts.name, agents.name from agents join accounts on accounts.id = agents.account_id
      where agents.id = ${after})`;
    return this.agents()
      .where((eb) => eb.and({ 'accounts.name': account, 'agents.name': name }))
      .$if(hosted !== undefined, (query) => query.where('definition', hosted ? 'is not' : 'is', null))
      .$if(after !== undefined, (query) => query.where(follows))
      .orderBy('accounts.name')
      .orderBy('agents.name')
      .limit(limit)
      .execute();
  }

  private agents() {
    return this.db
      .selectFrom('agents')
      .innerJoin('accounts', 'accounts.id', 'agents.account_id')
      .leftJoin('hosted_agents', 'hosted_agents.agent_id', 'agents.id')
      .select(['agents.id', 'agents.name', 'agents.account_id', 'accounts.name as account', 'agents.paused'])
      .select(['definition', 'state']);
  }
}
