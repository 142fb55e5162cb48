import { contains } from '../contains';
import type { Database } from '../database';

/** The id of the agent's open run that waits for this job: as a command of its action, or as the approval of its task. */
export async function runAwaiting(db: Database, agentId: string, jobId: string): Promise<string | undefined> {
  const id = JSON.stringify(jobId);
  const run = await db
    .selectFrom('runs')
    .select('id')
    .where('agent_id', '=', agentId)
    .where('ended_at', 'is', null)
    .where((eb) =>
      eb.or([contains('state', `"waiting":{"job":${id}`), contains('state', `"admission":${id}`)]),
    )
    .limit(1)
    .executeTakeFirst();
  return run?.id;
}
