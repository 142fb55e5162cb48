import type { Expression, SqlBool } from 'kysely';
import type { Database } from '../database';

const JOBS_AT_ONCE = 2000;

/**
 * The ids of the jobs that meet a condition which has no index, in the order of their ending. No statement reads more
 * than a stretch of the table. An index would be quicker for this rare work, but every command would pay for it.
 */
export async function* scanJobs(db: Database, condition: Expression<SqlBool>): AsyncGenerator<string[]> {
  const matching = db.selectFrom('jobs').select('id').where(condition);
  // Read first, so that one which ends meanwhile is not missed.
  const open = await matching.where('ended_at', 'is', null).orderBy('created_at').execute();
  const last = new Set(open.map(({ id }) => id));

  for (let after = -1; after < Number.MAX_SAFE_INTEGER;) {
    const edge = await db
      .selectFrom('jobs')
      .select('ended_at')
      .where('ended_at', '>', after)
      .orderBy('ended_at')
      .limit(1)
      .offset(JOBS_AT_ONCE)
      .executeTakeFirst();
    const until = edge?.ended_at ?? Number.MAX_SAFE_INTEGER;
    const stretch = matching.where('ended_at', '>', after).where('ended_at', '<=', until);
    yield (await stretch.orderBy('ended_at').execute()).map(({ id }) => id).filter((id) => !last.has(id));
    after = until;
  }
  yield [...last];
}
