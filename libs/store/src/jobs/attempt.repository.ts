import type { Database } from '../database';
import type { JobTables } from './job-row';

type Attempt = JobTables['attempts'];

/** The latest attempt at each request, for a resend to join. */
export class AttemptRepository {
  constructor(private readonly db: Database) {}

  /** Makes this attempt the latest, unless a later one got there first while this one's process stood still. */
  async replace(attempt: Attempt): Promise<void> {
    await this.db
      .insertInto('attempts')
      .values(attempt)
      .onConflict((conflict) =>
        conflict
          .column('request_key')
          .doUpdateSet(attempt)
          .where('attempts.expires_at', '<=', attempt.expires_at),
      )
      .execute();
  }

  /** The latest attempt if it has not expired, else this one. */
  async joinOrBegin(attempt: Attempt): Promise<Attempt> {
    await this.db
      .insertInto('attempts')
      .values(attempt)
      .onConflict((conflict) =>
        conflict.column('request_key').doUpdateSet(attempt).where('attempts.expires_at', '<=', Date.now()),
      )
      .execute();
    return this.db
      .selectFrom('attempts')
      .selectAll()
      .where('request_key', '=', attempt.request_key)
      .executeTakeFirstOrThrow();
  }

  async prune(): Promise<void> {
    await this.db.deleteFrom('attempts').where('expires_at', '<', Date.now()).execute();
  }
}
