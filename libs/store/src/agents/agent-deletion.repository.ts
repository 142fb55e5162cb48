import { SPEND_UNITS } from '@world/config';
import { type RawBuilder, sql, type SqlBool } from 'kysely';
import { BlobRepository } from '../blobs/blob.repository';
import type { Database, Dialect } from '../database';
import { waitsTimerOf } from '../inbox/delivery';
import { spendPattern } from '../spending/reservation.repository';
import { PostRepository } from '../twitter/post.repository';
import { writeTogether } from '../write-together';
import type { AgentIdentity } from './agent-data.repository';
import { keysOf, OWN_TABLES, type OwnTable } from './own-tables';
import { settleAttachments } from './settle-attachments';

export interface Deletions {
  /** Changes whenever a deletion begins. 0 if no agent is marked as deleted. */
  latest: number;
  /** The ids of the agents whose deletion has begun and not ended. */
  underWay: ReadonlySet<string>;
}

type Keys = (string | number)[];

const ROWS_AT_ONCE = 100;

/** Deletes an agent in small steps. Each removes what depends on a row before the row, so any can be repeated. */
export class AgentDeletionRepository {
  private readonly blobs: BlobRepository;
  private readonly posts: PostRepository;

  /** What goes with some rows of a table. A run's steps follow by their foreign key. */
  private readonly dependents: { [Table in OwnTable]?: (keys: Keys) => Promise<unknown> } = {
    hosted_agents: (ids) => this.removeTimers(ids),
    inbox_plans: (ids) => this.removeTimers(ids),
    runs: (ids) => this.removeTimers(ids),
    jobs: (ids) => this.removeAttempts(ids as string[]),
    webhook_deliveries: (ids) =>
      this.removeTimers([sql`select message_id from webhook_deliveries where id in (${sql.join(ids)})`]),
    blobs: async (ids) => {
      for (const id of ids) await this.blobs.remove(id as string);
    },
    timeline_members: ([id]) => this.leaveTimeline(id as number),
  };

  constructor(
    private readonly db: Database,
    private readonly dialect: Dialect,
  ) {
    this.blobs = new BlobRepository(db);
    this.posts = new PostRepository(db, dialect);
  }

  async all(): Promise<Deletions> {
    const { rows } = await sql<{ id: number; agent_id: string; is_done: number }>`
      select * from deleted_agents where id = (select max(id) from deleted_agents)
      union all select * from deleted_agents where is_done = 0`.execute(this.db);
    return {
      latest: rows.reduce((latest, { id }) => Math.max(latest, id), 0),
      underWay: new Set(rows.filter(({ is_done }) => !is_done).map(({ agent_id }) => agent_id)),
    };
  }

  /** From here on the agent gains no row. Its schedule, reminders and watches go at once. */
  async begin(agentId: string): Promise<void> {
    await sql`insert into deleted_agents (agent_id, is_named, is_done)
      select id, case when name = '' then 0 else 1 end, 0 from agents where id = ${agentId}
      on conflict do nothing`.execute(this.db);
    await this.empty('hosted_agents', agentId);
    await this.empty('inbox_plans', agentId);
  }

  /** Call it once the agent's work has stopped. The agent itself goes last, so that a repeat still finds it. */
  async finish({ id, name, accountId }: AgentIdentity): Promise<void> {
    await settleAttachments(this.db, this.dialect, { accountId, isOwn: isOwn(id) });
    for (const table of Object.keys(OWN_TABLES) as OwnTable[]) await this.empty(table, id);

    const caps = sql.join(SPEND_UNITS.map((unit) => spendPattern(unit, id)));
    const timer = waitsTimerOf({ accountId, agentId: id });
    await writeTogether(
      this.db,
      this.dialect,
      sql<object>`update deleted_agents set is_done = 1 where agent_id = ${id} and is_done = 0 returning agent_id`,
      sql`delete from agents where id in (select agent_id from written)`,
      sql`delete from timers where id = ${timer.id} and exists (select 1 from written)`,
      sql`delete from budgets where account_id = ${accountId} and pattern in (${caps}) and exists (select 1 from written)`,
      // The agent with no name was never counted.
      sql`update accounts set agent_count = agent_count - ${sql.lit(name ? 1 : 0)}
        where id = ${accountId} and exists (select 1 from written)`,
    );
  }

  private async empty(table: OwnTable, agentId: string): Promise<void> {
    const [key, condition] = [OWN_TABLES[table], isOwn(agentId)];
    for await (const keys of keysOf(this.db, { table, key, condition }, ROWS_AT_ONCE)) {
      await this.dependents[table]?.(keys);
      const some = sql`${condition} and ${sql.ref(key)} in (${sql.join(keys)})`;
      await sql`delete from ${sql.table(table)} where ${some}`.execute(this.db);
    }
  }

  private async removeTimers(ids: Keys | [query: RawBuilder<unknown>]): Promise<void> {
    await sql`delete from timers where id in (${sql.join(ids)})`.execute(this.db);
  }

  /** An attempt names no agent, but its id begins the `request_slot` of its jobs. */
  private async removeAttempts(jobIds: string[]): Promise<void> {
    const jobs = await this.db.selectFrom('jobs').select('request_slot').where('id', 'in', jobIds).execute();
    const ids = jobs.flatMap(({ request_slot }) => request_slot?.split(':')[0] ?? []);
    if (ids.length > 0) await this.db.deleteFrom('attempts').where('id', 'in', ids).execute();
  }

  private async leaveTimeline(memberId: number): Promise<void> {
    const posts = {
      table: 'timeline_posts',
      key: 'id',
      condition: sql<SqlBool>`author_id = ${memberId}`,
    } as const;
    for await (const ids of keysOf<number>(this.db, posts, ROWS_AT_ONCE)) await this.posts.delete(...ids);
    for (const statement of [
      sql`delete from timeline_likes where member_id = ${memberId}`,
      sql`delete from timeline_follows where follower_id = ${memberId} or followed_id = ${memberId}`,
      // A new agent of this name must not find the old mentions. Handles that differ only in case share them.
      sql`delete from timeline_mentions where folded_handle in (
        select folded_handle from timeline_members as own where id = ${memberId} and not exists (
          select 1 from timeline_members where folded_handle = own.folded_handle and id <> own.id))`,
    ]) {
      await statement.execute(this.db);
    }
  }
}

/** Matches nothing once the deletion is done, so a slow second request cannot delete a new agent of that name. */
function isOwn(agentId: string): RawBuilder<SqlBool> {
  return sql`agent_id = ${agentId} and exists (select 1 from deleted_agents where agent_id = ${agentId} and is_done = 0)`;
}
