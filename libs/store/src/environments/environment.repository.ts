import type { Database } from '../database';
import type { EnvironmentTables } from './environment.tables';

const CHECK_QUEUE = 'check_queue ';

type Row = EnvironmentTables['environments'];

/** What workers publish about the environments that they serve. */
export class EnvironmentRepository {
  constructor(private readonly db: Database) {}

  /** Leaves alone a row that was published after `unlessSeenSince`. */
  async publish(row: Row, unlessSeenSince = Number.MAX_SAFE_INTEGER): Promise<void> {
    await this.db
      .insertInto('environments')
      .values(row)
      .onConflict((conflict) =>
        conflict.column('name').doUpdateSet(row).where('environments.seen_at', '<', unlessSeenSince),
      )
      .execute();
  }

  /** Enough to tell whether anything has changed. */
  digests(): Promise<Omit<Row, 'spec'>[]> {
    return this.db.selectFrom('environments').select(['name', 'digest', 'seen_at']).orderBy('name').execute();
  }

  /** Says that workers may be asked for their checks on this queue. */
  async addCheckQueue(queue: string): Promise<void> {
    await this.db
      .insertInto('installation')
      .values({ name: CHECK_QUEUE + queue, value: queue })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }

  /** Also those that no worker takes any more. */
  async checkQueues(): Promise<string[]> {
    const rows = await this.db
      .selectFrom('installation')
      .select('value')
      .where('name', 'like', `${CHECK_QUEUE}%`)
      .orderBy('name')
      .execute();
    return rows.map(({ value }) => value);
  }

  all(): Promise<Row[]> {
    return this.db.selectFrom('environments').selectAll().orderBy('name').execute();
  }
}
