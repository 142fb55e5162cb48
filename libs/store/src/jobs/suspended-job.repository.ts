import { sql } from 'kysely';
import type { Database } from '../database';
import { type Awaitable, followsJob, type JobRow } from './job-row';

/** Spelled as in the indexes, since a planner cannot match a partial index to a parameter. */
const IS_SUSPENDED = sql<boolean>`state = 'suspended'`;
const IS_QUESTION = sql<boolean>`state = 'suspended' and awaits = 'answer'`;

/** Finds the jobs that wait for a message or an answer. */
export class SuspendedJobRepository {
  constructor(private readonly db: Database) {}

  /** The agent's jobs that await this, or that have expired by then. Newest first. */
  of(agentId: string, filter: { awaits: Awaitable } | { expiredBy: number }): Promise<JobRow[]> {
    const all = this.all(agentId).selectAll().orderBy('created_at', 'desc');
    return (
      'awaits' in filter
        ? all.where('awaits', '=', filter.awaits)
        : all.where('expires_at', '<=', filter.expiredBy)
    ).execute();
  }

  async count(agentId: string, awaits: Awaitable): Promise<number> {
    const { count } = await this.all(agentId)
      .select((eb) => eb.fn.countAll<number>().as('count'))
      .where('awaits', '=', awaits)
      .executeTakeFirstOrThrow();
    return count;
  }

  async nextExpiry(agentId: string): Promise<number | undefined> {
    const first = await this.all(agentId)
      .select('expires_at')
      .orderBy('expires_at')
      .limit(1)
      .executeTakeFirst();
    return first?.expires_at ?? undefined;
  }

  /** Oldest first. `after` may have been answered since. */
  questions({ after, limit }: { after?: string; limit: number }): Promise<JobRow[]> {
    return this.db
      .selectFrom('jobs')
      .selectAll()
      .where(IS_QUESTION)
      .$if(after !== undefined, (query) => query.where(followsJob(after!)))
      .orderBy('created_at')
      .orderBy('id')
      .limit(limit)
      .execute();
  }

  private all(agentId: string) {
    return this.db.selectFrom('jobs').where('agent_id', '=', agentId).where(IS_SUSPENDED);
  }
}
