import type { Database } from '../database';

export interface PinRow {
  agent_id: string;
  queue: string;
  worker: string;
  /** What the agent is told if the worker is gone. */
  loss_notice: string;
  seen_at: number;
}

export interface PinTables {
  pins: PinRow;
}

type Pin = Pick<PinRow, 'agent_id' | 'queue' | 'worker'>;

/** Which worker holds something of an agent's that lives in memory, such as a process. */
export class PinRepository {
  constructor(private readonly db: Database) {}

  find(agentId: string, queue: string): Promise<PinRow | undefined> {
    const pins = this.db.selectFrom('pins').selectAll();
    return pins.where('agent_id', '=', agentId).where('queue', '=', queue).executeTakeFirst();
  }

  async put(row: PinRow): Promise<void> {
    await this.db
      .insertInto('pins')
      .values(row)
      .onConflict((conflict) => conflict.columns(['agent_id', 'queue']).doUpdateSet(row))
      .execute();
  }

  /** False if it is no longer that worker's. */
  async remove({ agent_id, queue, worker }: Pin): Promise<boolean> {
    const { numDeletedRows } = await this.db
      .deleteFrom('pins')
      .where((eb) => eb.and({ agent_id, queue, worker }))
      .executeTakeFirstOrThrow();
    return numDeletedRows > 0;
  }

  /** Says when the worker was last known to be there. */
  async renew(worker: string, at: number): Promise<void> {
    await this.db.updateTable('pins').set({ seen_at: at }).where('worker', '=', worker).execute();
  }
}
