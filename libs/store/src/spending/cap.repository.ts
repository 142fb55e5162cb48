import type { Spend } from '@world/config';
import { sql } from 'kysely';
import type { AccountRules } from '../accounts/account.repository';
import type { Database } from '../database';

/** Spending caps as operators set them. A key's are among its rules. */
export class CapRepository {
  constructor(private readonly db: Database) {}

  /** False if the key has no such agent. */
  async setForAgent(accountId: string, agentId: string, spend: Spend | null): Promise<boolean> {
    const { numUpdatedRows } = await this.db
      .updateTable('agents')
      .set({ spend: spend && JSON.stringify(spend) })
      .where('id', '=', agentId)
      .where('account_id', '=', accountId)
      .executeTakeFirstOrThrow();
    return numUpdatedRows > 0;
  }

  /** By the id of the key or the agent, for those that have any. */
  async of(accountIds: readonly string[], agentIds: readonly string[]): Promise<Map<string, Spend>> {
    // The null keeps an empty list valid.
    const among = (ids: readonly string[]) => sql`id in (${sql.join([null, ...new Set(ids)])})`;
    const { rows } = await sql<{ id: string; rules: string }>`
      select id, rules from accounts where ${among(accountIds)}
      union all
      select id, '{"spend":' || spend || '}' from agents where ${among(agentIds)} and spend is not null
    `.execute(this.db);
    return new Map(
      rows.flatMap(({ id, rules }) => {
        const { spend } = JSON.parse(rules) as AccountRules;
        return spend ? [[id, spend]] : [];
      }),
    );
  }
}
