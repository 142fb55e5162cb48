import { type RawBuilder, sql } from 'kysely';
import { agentIdOf } from '../accounts/account.repository';
import { containsInEitherCase } from '../contains';
import type { Database, Dialect } from '../database';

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
  /** Any part of the name, in either case. */
  search?: string;
  hosted?: boolean;
  /** The id of the last agent of the page before. */
  after?: string;
  limit: number;
}

const COLUMNS = [
  'agents.id',
  'agents.name',
  'agents.account_id',
  'accounts.name as account',
  'agents.paused',
  'definition',
  'state',
] as const;
const IS_HOSTED = sql`exists (select 1 from hosted_agents where agent_id = agents.id)`;

/** Every agent that has been seen, hosted or not. */
export class AgentRepository {
  constructor(
    private readonly db: Database,
    private readonly dialect: Dialect,
  ) {}

  /** A key's agent with no name does not count towards its number of agent names. */
  async registerUnnamed(accountId: string): Promise<void> {
    await this.db
      .insertInto('agents')
      .values({ id: agentIdOf(accountId, ''), account_id: accountId, name: '' })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }

  find(id: string): Promise<AgentRow | undefined> {
    return this.db
      .selectFrom('agents')
      .innerJoin('accounts', 'accounts.id', 'agents.account_id')
      .leftJoin('hosted_agents', 'hosted_agents.agent_id', 'agents.id')
      .select(COLUMNS)
      .where('agents.id', '=', id)
      .executeTakeFirst();
  }

  /** By the name of the key, then by their own. Each key's agents are read in order from an index, until the page is full. */
  async list({ account, name, search, hosted, after, limit }: AgentFilter): Promise<AgentRow[]> {
    const last = after === undefined ? undefined : await this.find(after);
    if (after !== undefined && !last) return [];

    const keys = all([account !== undefined && sql`name = ${account}`, last && sql`name >= ${last.account}`]);
    const ofKey = all([
      sql`agents.account_id = accounts.id`,
      name !== undefined && sql`agents.name = ${name}`,
      search !== undefined && containsInEitherCase('agents.name', search, this.dialect),
      hosted !== undefined && sql`${sql.raw(hosted ? '' : 'not')} ${IS_HOSTED}`,
      last &&
        sql`agents.name >= case when accounts.id = ${last.account_id} then ${last.name} else '' end
          and agents.id <> ${last.id}`,
    ]);
    // PostgreSQL would otherwise sort all of a key's agents.
    const agents =
      this.dialect === 'postgres'
        ? sql`join lateral (select * from agents where ${ofKey} order by name limit ${limit}) as agents on true`
        : sql`cross join agents on ${ofKey}`;
    const { rows } = await sql<AgentRow>`
      select ${sql.raw(COLUMNS.join())} from (select id, name from accounts where ${keys} order by name) as accounts ${agents}
      left join hosted_agents on hosted_agents.agent_id = agents.id
      order by accounts.name, agents.name limit ${limit}`.execute(this.db);
    return rows;
  }
}

function all(conditions: (RawBuilder<unknown> | false | undefined)[]): RawBuilder<unknown> {
  return sql.join([sql`true`, ...conditions.filter(Boolean)], sql` and `);
}
