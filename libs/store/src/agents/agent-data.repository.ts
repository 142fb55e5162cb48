import { type Expression, type Selectable, sql, type SqlBool } from 'kysely';
import type { Database } from '../database';
import type { Schema } from '../schema';
import { keysOf, OWN_TABLES, type OwnTable } from './own-tables';

export interface AgentIdentity {
  id: string;
  name: string;
  accountId: string;
  /** The name of its key, or null if that has been revoked. */
  key: string | null;
}

export type Row<Table extends keyof Schema> = Selectable<Schema[Table]>;

/** Few, since a row may hold a megabyte or a picture. */
const ROWS_AT_ONCE = 20;

/** Reads all that one agent keeps, a few rows at a time. */
export class AgentDataRepository {
  constructor(private readonly db: Database) {}

  /** Also finds an agent of a revoked key, whose data is still there. */
  find(id: string): Promise<AgentIdentity | undefined> {
    return this.db
      .selectFrom('agents')
      .leftJoin('accounts', 'accounts.id', 'agents.account_id')
      .select(['agents.id', 'agents.name', 'account_id as accountId', 'accounts.name as key'])
      .where('agents.id', '=', id)
      .executeTakeFirst();
  }

  rulesOf(id: string): Promise<Pick<Row<'agents'>, 'paused' | 'spend'> | undefined> {
    return this.db.selectFrom('agents').select(['paused', 'spend']).where('id', '=', id).executeTakeFirst();
  }

  rows<Table extends OwnTable>(table: Table, agentId: string): AsyncGenerator<Row<Table>> {
    return this.matching(table, OWN_TABLES[table], sql`agent_id = ${agentId}`);
  }

  async unfinished(table: 'jobs' | 'runs', agentId: string): Promise<string[]> {
    const open = this.db.selectFrom(table).select('id').where('ended_at', 'is', null);
    return (await open.where('agent_id', '=', agentId).execute()).map(({ id }) => id);
  }

  steps(runId: string): AsyncGenerator<Row<'run_steps'>> {
    return this.matching('run_steps', 'position', sql`run_id = ${runId}`);
  }

  posts(memberId: number): AsyncGenerator<Row<'timeline_posts'>> {
    return this.matching('timeline_posts', 'id', sql`author_id = ${memberId}`);
  }

  likes(memberId: number): AsyncGenerator<Row<'timeline_likes'>> {
    return this.matching('timeline_likes', 'post_id', sql`member_id = ${memberId}`);
  }

  followed(memberId: number): AsyncGenerator<Row<'timeline_members'>> {
    const isFollowed = sql<SqlBool>`id in (select followed_id from timeline_follows where follower_id = ${memberId})`;
    return this.matching('timeline_members', 'id', isFollowed);
  }

  private async *matching<Table extends keyof Schema>(
    table: Table,
    key: string,
    condition: Expression<SqlBool>,
  ): AsyncGenerator<Row<Table>> {
    for await (const keys of keysOf(this.db, { table, key, condition }, ROWS_AT_ONCE)) {
      const query = sql<Row<Table>>`select * from ${sql.table(table)}
        where ${condition} and ${sql.ref(key)} in (${sql.join(keys)})`;
      const place = (row: Row<Table>) => keys.indexOf(row[key as keyof Row<Table>] as string | number);
      yield* (await query.execute(this.db)).rows.sort((a, b) => place(a) - place(b));
    }
  }
}
