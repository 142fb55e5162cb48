import type { Database } from '../database';

/** Each agent's own variables. */
export class VariableRepository {
  constructor(private readonly db: Database) {}

  async all(agentId: string): Promise<Map<string, string>> {
    const rows = await this.db
      .selectFrom('variables')
      .select(['name', 'value'])
      .where('agent_id', '=', agentId)
      .orderBy('name')
      .execute();
    return new Map(rows.map(({ name, value }) => [name, JSON.parse(value) as string]));
  }

  async set(agentId: string, name: string, text: string): Promise<void> {
    const value = JSON.stringify(text);
    await this.db
      .insertInto('variables')
      .values({ agent_id: agentId, name, value })
      .onConflict((conflict) => conflict.columns(['agent_id', 'name']).doUpdateSet({ value }))
      .execute();
  }

  /** Says whether it was set. */
  async unset(agentId: string, name: string): Promise<boolean> {
    const { numDeletedRows } = await this.db
      .deleteFrom('variables')
      .where('agent_id', '=', agentId)
      .where('name', '=', name)
      .executeTakeFirstOrThrow();
    return numDeletedRows > 0;
  }
}
