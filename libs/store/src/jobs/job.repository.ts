import { sql } from 'kysely';
import type { AuditRow } from '../audit/audit.tables';
import { groupCommit } from '../batch/group-commit';
import { contains } from '../contains';
import type { Database, Dialect } from '../database';
import { type FollowingWrite, writeTogether } from '../write-together';
import { runAwaiting } from './awaiting-run';
import { followsJob, type JobChanges, type JobRow, type JobState } from './job-row';
import { changeJobs, insertJobs, type JobChange, kindOfChange } from './job-writes';

const ROWS_AT_ONCE = 1000;
/** Spelled as in the index, which leaves out suspended jobs: there may be very many. */
const IS_ACTIVE = sql<boolean>`state in ('held', 'queued', 'running')`;

/** The durable record of commands that must run at most once, or that outlast their request. */
export class JobRepository {
  /** False if its id or one of its slots is taken. */
  readonly insert = groupCommit<JobRow, boolean>({
    writeAll: (rows) => insertJobs(this.db, this.dialect, rows),
    lockOf: (row) => row.agent_id,
    identityOf: (row) => row.id,
    sizeOf,
  });
  private readonly changeInBatch = groupCommit<JobChange, boolean>({
    writeAll: (changes) => changeJobs(this.db, this.dialect, changes),
    lockOf: ({ agentId }) => agentId,
    kindOf: kindOfChange,
    identityOf: ({ id }) => id,
    sizeOf: ({ changes, audit }) => sizeOf(changes) + (audit?.ran.length ?? 0),
  });

  constructor(
    private readonly db: Database,
    private readonly dialect: Dialect,
  ) {}

  find(column: 'id' | 'request_slot' | 'content_slot', value: string): Promise<JobRow | undefined> {
    return this.db.selectFrom('jobs').selectAll().where(column, '=', value).executeTakeFirst();
  }

  /** The outcomes of those of these jobs that have one, by id. */
  async outcomesOf(ids: readonly string[]): Promise<Map<string, string | null>> {
    const rows = await this.db.selectFrom('jobs').select(['id', 'outcome']).where('id', 'in', ids).execute();
    return new Map(rows.map(({ id, outcome }) => [id, outcome]));
  }

  /** Changes it only if it is in one of these states, and says whether it did. The audit row and `alongside` are written with it. */
  async change(
    job: { id: string; agentId: string },
    from: readonly JobState[],
    changes: JobChanges,
    audit?: AuditRow,
    alongside: readonly FollowingWrite[] = [],
  ): Promise<boolean> {
    const change = { ...job, from, changes, audit };
    if (alongside.length === 0) return this.changeInBatch(change);
    return (await changeJobs(this.db, this.dialect, [change], alongside))[0]!;
  }

  /** Notes the first operator who asks to stop a running job, for whichever process ends it. */
  async markCancelled(id: string, operator: string, alongside: readonly FollowingWrite[]): Promise<void> {
    const update = this.db
      .updateTable('jobs')
      .set({ cancelled_by: operator })
      .where((eb) => eb.and({ id, state: 'running' }))
      .where('cancelled_by', 'is', null)
      .returning('id');
    await writeTogether(this.db, this.dialect, update, ...alongside);
  }

  runAwaiting(agentId: string, id: string): Promise<string | undefined> {
    return runAwaiting(this.db, agentId, id);
  }

  /** False unless it has a row and is running. */
  async saveProgress(id: string, progress: string): Promise<boolean> {
    const update = this.db.updateTable('jobs').set({ progress }).where('id', '=', id);
    return (await update.where('state', '=', 'running').returning('id').execute()).length > 0;
  }

  async freeContentSlot(id: string): Promise<void> {
    await this.db.updateTable('jobs').set({ content_slot: null }).where('id', '=', id).execute();
  }

  /** For every job whose outcome has this as `created`. */
  async freeContentSlotsOfCreators(created: string): Promise<void> {
    await this.db
      .updateTable('jobs')
      .set({ content_slot: null })
      // Unlike `is not null`, this makes SQLite read the index of slots, and not every job.
      .where('content_slot', '>', '')
      .where(contains('outcome', `"created":${JSON.stringify(created)}`))
      .execute();
  }

  /** Oldest first. `after` may have been decided since. */
  held(
    limit: number,
    { after, createdBefore = Number.MAX_SAFE_INTEGER }: { after?: string; createdBefore?: number } = {},
  ): Promise<JobRow[]> {
    return this.open('held')
      .selectAll()
      .where('created_at', '<', createdBefore)
      .$if(after !== undefined, (query) => query.where(followsJob(after!)))
      .orderBy('created_at')
      .orderBy('id')
      .limit(limit)
      .execute();
  }

  async countHeld(accountId: string): Promise<number> {
    const { count } = await this.open('held')
      .select((eb) => eb.fn.countAll<number>().as('count'))
      .where('account_id', '=', accountId)
      .executeTakeFirstOrThrow();
    return count;
  }

  async hasHeld(agentId: string): Promise<boolean> {
    return !!(await this.open('held')
      .select('id')
      .where('agent_id', '=', agentId)
      .limit(1)
      .executeTakeFirst());
  }

  /** Says that this process still looks after them. */
  async renewOwner(ids: readonly string[], owner: string): Promise<void> {
    for (let start = 0; start < ids.length; start += ROWS_AT_ONCE) {
      const some = ids.slice(start, start + ROWS_AT_ONCE);
      await this.db
        .updateTable('jobs')
        .set({ watcher: owner, watched_at: Date.now() })
        .where('id', 'in', some)
        .execute();
    }
  }

  /** Jobs that are under way, those whose owner has been silent longest first. */
  underWay(renewedBefore: number): Promise<JobRow[]> {
    return this.open('queued', 'running')
      .selectAll()
      .where('watched_at', '<', renewedBefore)
      .orderBy('watched_at')
      .limit(ROWS_AT_ONCE)
      .execute();
  }

  /** Deletes some of the jobs that ended before then, and says whether more may be left. */
  async prune(before: number): Promise<boolean> {
    const old = this.db.selectFrom('jobs').select('id').where('ended_at', '<', before).limit(ROWS_AT_ONCE);
    const { numDeletedRows } = await this.db
      .deleteFrom('jobs')
      .where('id', 'in', old)
      .executeTakeFirstOrThrow();
    return numDeletedRows >= ROWS_AT_ONCE;
  }

  private open(...states: JobState[]) {
    return this.db.selectFrom('jobs').where(IS_ACTIVE).where('state', 'in', states);
  }
}

function sizeOf({ invocation, outcome, progress }: JobChanges): number {
  return (invocation?.length ?? 0) + (outcome?.length ?? 0) + (progress?.length ?? 0);
}
