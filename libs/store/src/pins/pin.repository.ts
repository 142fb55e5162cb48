import type { Database } from '../database';
import type { PinRow } from './pin.tables';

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

  async remove({ agent_id, queue, worker }: Pin): Promise<void> {
    await this.db
      .deleteFrom('pins')
      .where((eb) => eb.and({ agent_id, queue, worker }))
      .execute();
  }

  /** Keeps the pin only so that its agent can be told of the loss. */
  async markLost({ agent_id, queue, worker }: Pin): Promise<void> {
    await this.db
      .updateTable('pins')
      .set({ seen_at: 0 })
      .where((eb) => eb.and({ agent_id, queue, worker }))
      .execute();
  }

  /** Says that the worker is still there. */
  async renew(worker: string): Promise<void> {
    const pins = this.db.updateTable('pins').set({ seen_at: Date.now() });
    await pins.where('worker', '=', worker).where('seen_at', '>', 0).execute();
  }
}
