import { sql } from 'kysely';
import type { Database, Dialect } from '../database';
import { timerOfWritten } from '../timers/timer.repository';
import { writeTogether } from '../write-together';
import type { HostedAgentRow } from './hosted-agent.tables';

/** Hosted agents' definitions. Each has a timer with its agent's id, and neither is written without the other. */
export class HostedAgentRepository {
  constructor(
    private readonly db: Database,
    private readonly dialect: Dialect,
  ) {}

  /** In the order of the ids. */
  async find(ids: readonly string[]): Promise<((HostedAgentRow & { name: string }) | undefined)[]> {
    const rows = await this.db
      .selectFrom('hosted_agents')
      .innerJoin('agents', 'agents.id', 'agent_id')
      .selectAll('hosted_agents')
      .select('name')
      .where('agent_id', 'in', ids)
      .execute();
    const byId = new Map(rows.map((row) => [row.agent_id, row]));
    return ids.map((id) => byId.get(id));
  }

  /** Writes it and makes its timer due. False if what is stored is not the version before this one. */
  async save(row: HostedAgentRow, queue: string): Promise<boolean> {
    const { definition, state, version } = row;
    const upsert = this.db
      .insertInto('hosted_agents')
      .values(row)
      .onConflict((conflict) =>
        conflict
          .column('agent_id')
          .doUpdateSet({ definition, state, version })
          .where('hosted_agents.version', '=', version - 1),
      )
      .returning(['agent_id as id', 'account_id']);
    return (await writeTogether(this.db, this.dialect, upsert, timerOfWritten(queue))).length > 0;
  }

  /** As `save`, but it leaves the definition and the timer alone. */
  async saveState({ agent_id, state, version }: Omit<HostedAgentRow, 'definition' | 'account_id'>) {
    const { numUpdatedRows } = await this.db
      .updateTable('hosted_agents')
      .set({ state, version })
      .where('agent_id', '=', agent_id)
      .where('version', '=', version - 1)
      .executeTakeFirstOrThrow();
    return numUpdatedRows > 0;
  }

  async remove(agentId: string): Promise<void> {
    await writeTogether(
      this.db,
      this.dialect,
      sql<{ agent_id: string }>`delete from hosted_agents where agent_id = ${agentId} returning agent_id`,
      sql`delete from timers where id in (select agent_id from written)`,
    );
  }
}
