import { randomUUID } from 'node:crypto';
import type { Database } from '../database';

export interface AccountTables {
  accounts: {
    id: string;
    name: string;
    key_hash: string | null;
    rules: string;
    paused: number;
    agent_count: number;
    created_at: number;
  };
  agents: { id: string; account_id: string; name: string };
}

/** A key's brakes, as the operator wrote them. */
export interface AccountRules {
  allow?: string[];
  approve?: string[];
  budgets?: Record<string, string>;
}

export interface AccountRecord {
  /** Outlasts a rotation, and is not shared with a later key of the same name. */
  id: string;
  name: string;
  /** None for `default`, whose key is a setting. */
  keyHash: string | null;
  rules: AccountRules;
  paused: boolean;
  createdAt: number;
}

/** Keys, and the agent names that have been seen under each. */
export class AccountRepository {
  constructor(private readonly db: Database) {}

  async all(): Promise<AccountRecord[]> {
    const rows = await this.db.selectFrom('accounts').selectAll().orderBy('created_at').execute();
    return rows.map((row) => ({
      id: row.id,
      name: row.name,
      keyHash: row.key_hash,
      rules: JSON.parse(row.rules) as AccountRules,
      paused: row.paused === 1,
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

  async update(id: string, { keyHash, rules, paused }: Partial<AccountRecord>): Promise<void> {
    await this.db
      .updateTable('accounts')
      .set({
        key_hash: keyHash,
        rules: rules && JSON.stringify(rules),
        paused: paused === undefined ? undefined : Number(paused),
      })
      .where('id', '=', id)
      .execute();
  }

  async remove(id: string): Promise<void> {
    await this.db.deleteFrom('accounts').where('id', '=', id).execute();
  }

  async areAllPaused(): Promise<boolean> {
    return !!(await this.db
      .selectFrom('installation')
      .select('name')
      .where('name', '=', 'paused')
      .executeTakeFirst());
  }

  async pauseAll(paused: boolean): Promise<void> {
    const query = paused
      ? this.db
          .insertInto('installation')
          .values({ name: 'paused', value: '' })
          .onConflict((conflict) => conflict.doNothing())
      : this.db.deleteFrom('installation').where('name', '=', 'paused');
    await query.execute();
  }

  /** Registers as many of these agents as fit under the cap, and gives the ids of those that are registered. */
  admitAgents(accountId: string, names: ReadonlyMap<string, string>, cap: number): Promise<Set<string>> {
    return this.db.transaction().execute(async (tx) => {
      const countUp = (by: number) =>
        tx
          .updateTable('accounts')
          .set((eb) => ({ agent_count: eb('agent_count', '+', by) }))
          .where('id', '=', accountId)
          .returning('agent_count')
          .executeTakeFirst();

      // Writing first locks the row, which keeps the cap exact across gateways.
      const room = cap - ((await countUp(0))?.agent_count ?? cap);
      const rows = await tx
        .selectFrom('agents')
        .select('id')
        .where('id', 'in', [...names.keys()])
        .execute();
      const known = new Set(rows.map(({ id }) => id));
      const added = [...names].filter(([id]) => !known.has(id)).slice(0, Math.max(room, 0));
      if (added.length === 0) return known;

      await tx
        .insertInto('agents')
        .values(added.map(([id, name]) => ({ id, name, account_id: accountId })))
        .execute();
      await countUp(added.length);
      return new Set([...known, ...added.map(([id]) => id)]);
    });
  }
}
