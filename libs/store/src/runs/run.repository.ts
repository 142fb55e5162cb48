import { sql } from 'kysely';
import type { Database, Dialect } from '../database';
import { markOfWritten } from '../inbox/delivery';
import { timerOfWritten, wakeOfWritten } from '../timers/timer.repository';
import { writeTogether } from '../write-together';
import { RUN_STATUSES, type RunRow, type RunStatus } from './run.tables';

export type RunChanges = Partial<Pick<RunRow, 'status' | 'state' | 'ending' | 'ended_at'>>;
export type RunCost = Pick<RunRow, 'input_tokens' | 'output_tokens' | 'usd'>;

export interface RunFilter {
  accountId?: string;
  agentIds?: readonly string[];
  statuses?: readonly RunStatus[];
  /** The id of the last run of the page before. */
  after?: string;
  limit: number;
}

interface Additions {
  /** The position of the first of the steps. */
  from: number;
  steps: readonly string[];
  /** The ids of the messages in these steps. The same write marks them read, so a crash loses or repeats none. */
  messages?: readonly number[];
  cost: RunCost;
}

const ROWS_PER_DELETE = 200;

/** Hosted runs and their steps. Each run that has not ended has a timer with the same id. */
export class RunRepository {
  constructor(
    private readonly db: Database,
    private readonly dialect: Dialect,
  ) {}

  /** False if its id is taken, or if it has to wait for another run of its agent. */
  async insert(row: RunRow, queue: string): Promise<boolean> {
    const insert = this.db
      .insertInto('runs')
      .values(row)
      .onConflict((conflict) => conflict.doNothing())
      .returning(['id', 'account_id']);
    return (await writeTogether(this.db, this.dialect, insert, timerOfWritten(queue))).length > 0;
  }

  /** In the order of the ids. */
  async find(ids: readonly string[]): Promise<(RunRow | undefined)[]> {
    const rows = await this.db.selectFrom('runs').selectAll().where('id', 'in', ids).execute();
    const byId = new Map(rows.map((row) => [row.id, row]));
    return ids.map((id) => byId.get(id));
  }

  /** In the order of the ids. It tells whether a run has changed without reading its brief. */
  async versions(ids: readonly string[]): Promise<(number | undefined)[]> {
    const rows = await this.db.selectFrom('runs').select(['id', 'version']).where('id', 'in', ids).execute();
    const byId = new Map(rows.map(({ id, version }) => [id, version]));
    return ids.map((id) => byId.get(id));
  }

  /** Each run's steps from a position on, as JSON. */
  async steps(runs: readonly { id: string; from: number }[]): Promise<string[][]> {
    const rows = await this.db
      .selectFrom('run_steps')
      .select(['run_id', 'position', 'step'])
      .where((eb) => eb.or(runs.map(({ id, from }) => eb('run_id', '=', id).and('position', '>=', from))))
      .orderBy('position')
      .execute();
    return runs.map(({ id, from }) =>
      rows.filter(({ run_id, position }) => run_id === id && position >= from).map(({ step }) => step),
    );
  }

  /** Newest first. An index has each agent's or each status's runs in order, so the newest few of each are merged. */
  list({ accountId, agentIds, statuses = RUN_STATUSES, after, limit }: RunFilter): Promise<RunRow[]> {
    const runs = this.db
      .selectFrom('runs')
      .select(['id', 'created_at'])
      .$if(after !== undefined, (query) =>
        query.where(sql<boolean>`(created_at, id) < (select created_at, id from runs where id = ${after})`),
      );
    // `|| ''` keeps the planner to the index of agents.
    const ofAgents = (ids: readonly string[]) =>
      runs
        .where('agent_id', 'in', ids)
        .where(sql`status || ''`, 'in', statuses)
        .$if(accountId !== undefined, (query) => query.where(sql`account_id || ''`, '=', accountId));
    const parts = agentIds
      ? [ofAgents(agentIds)]
      : [...new Set(statuses)].map((status) => runs.where((eb) => eb.and({ account_id: accountId, status })));
    const newest = parts.map(
      (part) =>
        sql`select id from ${part.orderBy('created_at', 'desc').orderBy('id', 'desc').limit(limit)} as part`,
    );
    return this.db
      .selectFrom('runs')
      .selectAll()
      .where('id', 'in', sql<string>`(${sql.join(newest, sql` union all `)})`)
      .orderBy('created_at', 'desc')
      .orderBy('id', 'desc')
      .limit(limit)
      .execute();
  }

  async hasUnfinished(agentId: string): Promise<boolean> {
    const runs = this.db.selectFrom('runs').select('id').where('agent_id', '=', agentId);
    return !!(await runs.where('ended_at', 'is', null).limit(1).executeTakeFirst());
  }

  /** Changes it and adds to it, unless it has changed since it had this version. */
  async change(
    { id, version }: Pick<RunRow, 'id' | 'version'>,
    changes: RunChanges,
    { from, steps, messages = [], cost }: Additions,
  ): Promise<boolean> {
    const update = this.addingCost(id, cost)
      .set({ ...changes, version: version + 1 })
      .where('version', '=', version)
      .returning(['id', 'agent_id']);
    if (steps.length === 0) return (await update.execute()).length > 0;
    const added = steps.map((step, index) => sql`(cast(${from + index} as integer), ${step})`);
    const insert = sql`insert into run_steps (run_id, position, agent_id, step)
      select id, column1, agent_id, column2 from written, (values ${sql.join(added)}) as added`;
    const reading = messages.length > 0 ? [markOfWritten(messages, 'read')] : [];
    return (await writeTogether(this.db, this.dialect, update, insert, ...reading)).length > 0;
  }

  async addCost(id: string, cost: RunCost): Promise<void> {
    await this.addingCost(id, cost).execute();
  }

  /** False if it has ended. Its timer is woken, to stop what it has started. */
  async cancel(id: string): Promise<boolean> {
    const update = this.db
      .updateTable('runs')
      .set((eb) => ({ status: 'cancelled', ended_at: Date.now(), version: eb('version', '+', 1) }))
      .where('id', '=', id)
      .where('ended_at', 'is', null)
      .returning('id');
    return (await writeTogether(this.db, this.dialect, update, wakeOfWritten('id'))).length > 0;
  }

  /** Deletes some of the runs that ended before then, and says whether more may be left. */
  async prune(before: number): Promise<boolean> {
    const old = this.db.selectFrom('runs').select('id').where('ended_at', '<', before).limit(ROWS_PER_DELETE);
    const deleted = await this.db.deleteFrom('runs').where('id', 'in', old).returning('id').execute();
    return deleted.length >= ROWS_PER_DELETE;
  }

  /** A cost in dollars that is unknown makes the sum unknown. */
  private addingCost(id: string, { input_tokens, output_tokens, usd }: RunCost) {
    return this.db
      .updateTable('runs')
      .set((eb) => ({
        input_tokens: eb('input_tokens', '+', input_tokens),
        output_tokens: eb('output_tokens', '+', output_tokens),
        usd: usd === null ? null : eb('usd', '+', usd),
      }))
      .where('id', '=', id);
  }
}
