import type { Spend } from '@world/config';
import { sql } from 'kysely';
import { hash, randomUUID } from 'node:crypto';
import type { Database, Dialect } from '../database';
import { forUpdate, writeTogether } from '../write-together';

/** A key's rules, as the operator wrote them. */
export interface AccountRules {
  allow?: string[];
  approve?: string[];
  budgets?: Record<string, string>;
  spend?: Spend;
}

export interface PauseState {
  paused: boolean;
  /** Reads that call a paid service are stopped too. */
  hardPaused: boolean;
}

export interface AccountRecord extends PauseState {
  /** Outlasts a rotation, and is not shared with a later key of the same name. */
  id: string;
  name: string;
  /** None for `default`, whose key is a setting. */
  keyHash: string | null;
  rules: AccountRules;
  /** Whether one of its agents has a spending cap of its own. */
  hasCappedAgents: boolean;
  createdAt: number;
}

export function agentIdOf(accountId: string, name: string): string {
  return hash('sha256', `${accountId}\n${name}`).slice(0, 32);
}

/** Keys, and the agent names that have been seen under each. */
export class AccountRepository {
  constructor(
    private readonly db: Database,
    private readonly dialect: Dialect,
  ) {}

  async all(): Promise<AccountRecord[]> {
    const capped = sql<
      string | null
    >`(select id from agents where account_id = accounts.id and spend is not null limit 1)`;
    const rows = await this.db
      .selectFrom('accounts')
      .selectAll()
      .select(capped.as('capped'))
      .orderBy('created_at')
      .execute();
    return rows.map((row) => ({
      id: row.id,
      name: row.name,
      keyHash: row.key_hash,
      rules: JSON.parse(row.rules) as AccountRules,
      paused: row.paused === 1,
      hardPaused: row.hard_paused === 1,
      hasCappedAgents: row.capped !== null,
      createdAt: row.created_at,
    }));
  }

  async hasKey(keyHash: string): Promise<boolean> {
    return !!(await this.db
      .selectFrom('accounts')
      .select('id')
      .where('key_hash', '=', keyHash)
      .executeTakeFirst());
  }

  /** False if the name is taken, in any letter case. */
  async create(name: string, keyHash: string, rules: AccountRules): Promise<boolean> {
    const row = { name, key_hash: keyHash, rules: JSON.stringify(rules), paused: 0, agent_count: 0 };
    return !!(await this.db
      .insertInto('accounts')
      .values({ ...row, id: randomUUID(), created_at: Date.now() })
      .onConflict((conflict) => conflict.doNothing())
      .returning('id')
      .executeTakeFirst());
  }

  async update(
    id: string,
    { keyHash, paused, hardPaused }: Partial<Pick<AccountRecord, 'keyHash'> & PauseState>,
  ): Promise<void> {
    const flag = (value?: boolean) => (value === undefined ? undefined : Number(value));
    await this.db
      .updateTable('accounts')
      .set({ key_hash: keyHash, paused: flag(paused), hard_paused: flag(hardPaused) })
      .where('id', '=', id)
      .execute();
  }

  /** If another change comes between reading the rules and writing them, this one is made again on top of it. */
  async changeRules(id: string, change: (rules: AccountRules) => AccountRules): Promise<void> {
    const row = await this.db.selectFrom('accounts').select('rules').where('id', '=', id).executeTakeFirst();
    if (!row) return;
    const { numUpdatedRows } = await this.db
      .updateTable('accounts')
      .set({ rules: JSON.stringify(change(JSON.parse(row.rules) as AccountRules)) })
      .where('id', '=', id)
      .where('rules', '=', row.rules)
      .executeTakeFirstOrThrow();
    if (!numUpdatedRows) await this.changeRules(id, change);
  }

  async remove(id: string): Promise<void> {
    await this.db.deleteFrom('accounts').where('id', '=', id).execute();
  }

  async pauseOfAll(): Promise<PauseState> {
    const row = await this.db
      .selectFrom('installation')
      .select('value')
      .where('name', '=', 'paused')
      .executeTakeFirst();
    return { paused: !!row, hardPaused: row?.value === 'hard' };
  }

  async pauseAll({ paused, hardPaused }: PauseState): Promise<void> {
    const value = hardPaused ? 'hard' : '';
    const query = paused
      ? this.db
          .insertInto('installation')
          .values({ name: 'paused', value })
          .onConflict((conflict) => conflict.column('name').doUpdateSet({ value }))
      : this.db.deleteFrom('installation').where('name', '=', 'paused');
    await query.execute();
  }

  async pauseAgent(agentId: string, paused: boolean): Promise<void> {
    await this.db
      .updateTable('agents')
      .set({ paused: Number(paused) })
      .where('id', '=', agentId)
      .execute();
  }

  /** The ids of the agents that have a pause of their own, apart from their key's. */
  async pausedAgents(): Promise<Set<string>> {
    // A literal, so that the partial index serves.
    const rows = await this.db.selectFrom('agents').select('id').where('paused', '=', sql.lit(1)).execute();
    return new Set(rows.map(({ id }) => id));
  }

  /** Those of these agents that are registered. */
  async knownAgents(ids: readonly string[]): Promise<Set<string>> {
    const rows = await this.db.selectFrom('agents').select('id').where('id', 'in', ids).execute();
    return new Set(rows.map(({ id }) => id));
  }

  async agentNames(accountId: string, limit: number): Promise<string[]> {
    const agents = this.db.selectFrom('agents').select('name').where('account_id', '=', accountId);
    return (await agents.where('name', '!=', '').limit(limit).execute()).map(({ name }) => name);
  }

  /** Registers as many of these agents as fit under the cap, and gives the ids of those that are registered. */
  async admitAgents(
    accountId: string,
    names: ReadonlyMap<string, string>,
    cap: number,
  ): Promise<Set<string>> {
    const registered = () => this.knownAgents([...names.keys()]);
    const known = await registered();
    const added = [...names].filter(([id]) => !known.has(id)).map(([id, name]) => sql`(${id}, ${name})`);
    if (added.length === 0) return known;

    // Locking the key's row keeps the cap exact across gateways.
    const room = sql`select ${cap} - agent_count from accounts
      where id = ${accountId} and agent_count < ${cap} ${forUpdate(this.dialect)}`;
    await writeTogether(
      this.db,
      this.dialect,
      sql<{ id: string }>`insert into agents (id, name, account_id)
        select column1, column2, ${accountId} from (values ${sql.join(added)}) as added
        where true limit coalesce((${room}), 0) on conflict do nothing returning id`,
      sql`update accounts set agent_count = agent_count + (select count(*) from written) where id = ${accountId}`,
    );
    return registered();
  }
}
