import { type RawBuilder, sql, type SqlBool } from 'kysely';
import { randomUUID } from 'node:crypto';
import type { Database, Dialect } from '../database';
import { forUpdate } from '../write-together';

export interface Timer {
  id: string;
  queue: string;
  accountId: string;
}

export interface ClaimedTimer extends Timer {
  claim: string;
  /** When the claim would have run out had it never been renewed. */
  until: number;
}

type Time = RawBuilder<unknown>;

/** Rounded, since PostgreSQL refuses a fraction. */
const timeOf = (at: number | null): Time => sql`cast(${at && Math.ceil(at)} as bigint)`;
const earlier = (a: Time, b: Time): Time =>
  sql`case when ${a} is null or ${b} < ${a} then ${b} else ${a} end`;

/** The assignments that make a timer due by then. One that is claimed keeps its claim, and runs again afterwards. */
const dueBy = (at: number) => sql`
  due_at = case when timers.claim is null then ${earlier(sql`timers.due_at`, timeOf(at))} else timers.due_at end,
  next_at = ${earlier(sql`timers.next_at`, timeOf(at))}`;

/** The second write of a `writeTogether`, which sets a timer for the `id` and `account_id` that the first returns. */
export function timerOfWritten(queue: string, at = Date.now()): RawBuilder<unknown> {
  return setTimers(sql`select id, ${queue} as queue, account_id from written`, at);
}

/** Makes or brings forward the timers whose `id`, `queue` and `account_id` the query gives. */
export function setTimers(query: RawBuilder<unknown>, at = Date.now()): RawBuilder<unknown> {
  return sql`insert into timers (id, queue, account_id, due_at)
    select id, queue, account_id, ${timeOf(at)} from (${query}) as chosen where true order by id
    on conflict (id) do update set ${dueBy(at)}`;
}

/** The second write of a `writeTogether`, which wakes the timers whose ids the first returns in this column. */
export function wakeOfWritten(column: string): RawBuilder<unknown> {
  return wakeWhere(sql`id in (select ${sql.id(column)} from written)`);
}

function wakeWhere(condition: RawBuilder<unknown>): RawBuilder<unknown> {
  return sql`update timers set ${dueBy(Date.now())} where ${condition}`;
}

/** What is due when. A timer is claimed for a few seconds at a time, so one whose worker died falls due again. */
export class TimerRepository {
  constructor(
    private readonly db: Database,
    private readonly dialect: Dialect,
  ) {}

  /** Creates the timer, or makes it due earlier. */
  async set({ id, queue, accountId }: Timer, at = Date.now()): Promise<void> {
    await sql`insert into timers (id, queue, account_id, due_at)
      values (${id}, ${queue}, ${accountId}, ${timeOf(at)})
      on conflict (id) do update set ${dueBy(at)}`.execute(this.db);
  }

  async wake(id: string): Promise<void> {
    await wakeWhere(sql`id = ${id}`).execute(this.db);
  }

  /** Wakes it and takes its claim away, which stops a handler that is running. */
  async interrupt(id: string): Promise<void> {
    await this.db.updateTable('timers').set({ claim: null, due_at: 0 }).where('id', '=', id).execute();
  }

  /** The queues and keys that have a timer due. */
  due(): Promise<Omit<Timer, 'id'>[]> {
    return this.db
      .selectFrom('timers')
      .select(['queue', 'account_id as accountId'])
      .where('due_at', '<=', Date.now())
      .distinct()
      .execute();
  }

  /** Gives each due timer to one caller only, the most overdue first. */
  async claim(
    { queue, accountId }: Omit<Timer, 'id'>,
    limit: number,
    until: number,
  ): Promise<ClaimedTimer[]> {
    const claim = randomUUID().slice(-12);
    const skipLocked = sql.raw(this.dialect === 'postgres' ? 'for update skip locked' : '');
    // Materialized, or PostgreSQL may choose more than once, and so more than the limit.
    const { rows } = await sql<{ id: string }>`
      with chosen as materialized (
        select id from timers where due_at <= ${Date.now()} and queue = ${queue} and account_id = ${accountId}
        order by due_at limit ${limit} ${skipLocked})
      update timers set claim = ${claim}, due_at = ${until}, next_at = null, job_id = null
      where id in (select id from chosen) returning id`.execute(this.db);
    return rows.map(({ id }) => ({ id, queue, accountId, claim, until }));
  }

  /** Extends these claims, and says of each whether it still holds. */
  async renew(timers: readonly ClaimedTimer[], until: number): Promise<boolean[]> {
    const rows = await this.db
      .updateTable('timers')
      .set({ due_at: until })
      .where(this.areClaimed(timers))
      .returning(['id', 'claim'])
      .execute();
    const claims = new Map(rows.map(({ id, claim }) => [id, claim]));
    return timers.map(({ id, claim }) => claims.get(id) === claim);
  }

  /** Ends these claims. Each timer is next due at this time, or at any earlier one that was asked for meanwhile. */
  async release(timers: readonly ClaimedTimer[], at: number | null): Promise<void> {
    await this.db
      .updateTable('timers')
      .set({ claim: null, due_at: earlier(sql`next_at`, timeOf(at)).$castTo<number>() })
      .where(this.areClaimed(timers))
      .execute();
  }

  /** Releases it until the job has ended. */
  async releaseUntilEnded(timer: ClaimedTimer, jobId: string): Promise<void> {
    await this.db
      .updateTable('timers')
      .set({ job_id: jobId })
      .where(this.areClaimed([timer]))
      .execute();
    // This takes the job's lock, so either it sees the ending, or the ending's trigger sees the timer.
    const goesOn = await this.db
      .updateTable('jobs')
      .set({ has_timers: 1 })
      .where('id', '=', jobId)
      .where('ended_at', 'is', null)
      .returning('id')
      .executeTakeFirst();
    await this.release([timer], goesOn ? null : Date.now());
  }

  /** Deletes them, except those that were woken meanwhile. */
  async finish(timers: readonly ClaimedTimer[]): Promise<void> {
    const { numDeletedRows } = await this.db
      .deleteFrom('timers')
      .where(this.areClaimed(timers))
      .where('next_at', 'is', null)
      .executeTakeFirstOrThrow();
    if (numDeletedRows < timers.length) await this.release(timers, null);
  }

  /** Rows are locked in one order, so that two statements never wait for each other. */
  private areClaimed(timers: readonly ClaimedTimer[]): RawBuilder<SqlBool> {
    return sql`id in (
      select id from timers where id in (${sql.join(timers.map(({ id }) => id))})
        and id || claim in (${sql.join(timers.map(({ id, claim }) => id + claim))})
      order by id ${forUpdate(this.dialect)})`;
  }
}
