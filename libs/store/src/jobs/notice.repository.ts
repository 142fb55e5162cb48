import { CompiledQuery, sql } from 'kysely';
import type { Database } from '../database';
import { IS_UNREAD } from '../inbox/message.repository';
import type { JobRow } from './job-row';

/** Spelled as in the index, since a planner cannot match a partial index to a parameter. */
const IS_DUE = sql<boolean>`notice = 'owed' and ended_at is not null`;
const NOTICES_AT_ONCE = 10;

type Topic = 'jobs' | 'messages';

/** The jobs that an agent left running, and whether it has been told of their end. */
export class NoticeRepository {
  private readonly dueQueries: CompiledQuery[] = [];

  constructor(private readonly db: Database) {}

  owe(jobId: string, { unlessAwaited = false } = {}): Promise<void> {
    return this.mark(jobId, 'owed', unlessAwaited ? undefined : 'awaited');
  }

  /** For when the agent waits for the job again. */
  markAwaited(jobId: string): Promise<void> {
    return this.mark(jobId, 'awaited', 'owed');
  }

  /** Those of these agents that are to be told of an ended job, and those that are to be told of a new message. */
  async agentsDue(agentIds: readonly string[]): Promise<Record<Topic, Set<string>>> {
    // Every screen asks this, and building the query costs more than running it.
    const query = (this.dueQueries[agentIds.length] ??= this.db
      .selectFrom('jobs')
      .select(['agent_id', sql<Topic>`'jobs'`.as('topic')])
      .where('agent_id', 'in', agentIds)
      .where(IS_DUE)
      .union(
        this.db
          .selectFrom('inbox_messages')
          .select(['agent_id', sql<Topic>`'messages'`.as('topic')])
          .where('agent_id', 'in', agentIds)
          .where(IS_UNREAD)
          .where(sql<boolean>`state = 'new'`),
      )
      .compile());
    const { rows } = await this.db.executeQuery<{ agent_id: string; topic: Topic }>(
      CompiledQuery.raw(query.sql, [...agentIds, ...agentIds]),
    );
    const dueOf = (topic: Topic) =>
      new Set(rows.filter((row) => row.topic === topic).map((row) => row.agent_id));
    return { jobs: dueOf('jobs'), messages: dueOf('messages') };
  }

  /** Gives each due job to one caller only. */
  take(agentId: string): Promise<JobRow[]> {
    const due = this.db
      .selectFrom('jobs')
      .select('id')
      .where('agent_id', '=', agentId)
      .where(IS_DUE)
      .limit(NOTICES_AT_ONCE);
    return this.db
      .updateTable('jobs')
      .set({ notice: 'given' })
      .where('id', 'in', due)
      .where('notice', '=', 'owed')
      .returningAll()
      .execute();
  }

  /** Newest first. */
  jobsOf(agentId: string, limit: number, offset: number): Promise<JobRow[]> {
    return this.db
      .selectFrom('jobs')
      .selectAll()
      .where('agent_id', '=', agentId)
      .where('notice', 'is not', null)
      .orderBy('created_at', 'desc')
      .limit(limit)
      .offset(offset)
      .execute();
  }

  /** Only if it has no mark yet, or the one named `over`. */
  private async mark(jobId: string, notice: JobRow['notice'], over?: JobRow['notice']): Promise<void> {
    await this.db
      .updateTable('jobs')
      .set({ notice })
      .where('id', '=', jobId)
      .where((eb) => eb.or([eb('notice', 'is', null), ...(over ? [eb('notice', '=', over)] : [])]))
      .execute();
  }
}
