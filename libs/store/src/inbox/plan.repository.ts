import { sql } from 'kysely';
import type { Database, Dialect } from '../database';
import { timerOfWritten } from '../timers/timer.repository';
import { writeTogether } from '../write-together';
import { type Delivery, deliveryOfWritten } from './delivery';
import type { PlanRow } from './inbox.tables';

type Turn = Pick<PlanRow, 'id' | 'due_at'>;

/** Reminders and watches. A change holds only if the plan is still due when it was, so a repeat delivers nothing. */
export class PlanRepository {
  constructor(
    private readonly db: Database,
    private readonly dialect: Dialect,
  ) {}

  async add(row: PlanRow, queue: string): Promise<void> {
    const insert = this.db.insertInto('inbox_plans').values(row).returning(['id', 'account_id']);
    await writeTogether(this.db, this.dialect, insert, timerOfWritten(queue, row.due_at));
  }

  find(id: string): Promise<PlanRow | undefined> {
    return this.db.selectFrom('inbox_plans').selectAll().where('id', '=', id).executeTakeFirst();
  }

  /** Soonest first. */
  list(agentId: string): Promise<Omit<PlanRow, 'seen'>[]> {
    return this.db
      .selectFrom('inbox_plans')
      .select(['id', 'account_id', 'agent_id', 'content', 'due_at', 'failures'])
      .where('agent_id', '=', agentId)
      .orderBy('due_at')
      .execute();
  }

  async count(agentId: string): Promise<number> {
    const { count } = await this.db
      .selectFrom('inbox_plans')
      .select((eb) => eb.fn.countAll<number>().as('count'))
      .where('agent_id', '=', agentId)
      .executeTakeFirstOrThrow();
    return count;
  }

  /** Moves it on to its next turn. */
  async advance(
    { id, due_at }: Turn,
    changes: Pick<PlanRow, 'due_at' | 'failures'> & { seen?: string },
    delivery?: Delivery,
  ): Promise<void> {
    const update = this.db.updateTable('inbox_plans').set(changes).where('id', '=', id);
    const first = update.where('due_at', '=', due_at).returning('id');
    await (delivery
      ? writeTogether(this.db, this.dialect, first, ...deliveryOfWritten(delivery))
      : first.execute());
  }

  /** Deletes it, with its last message. */
  async finish({ id, due_at }: Turn, delivery: Delivery): Promise<void> {
    const first = sql<Turn>`delete from inbox_plans where id = ${id} and due_at = ${due_at} returning id`;
    await writeTogether(this.db, this.dialect, first, ...deliveryOfWritten(delivery));
  }

  /** False if the agent has no such plan. */
  async cancel(agentId: string, id: string): Promise<boolean> {
    const first = sql<Turn>`delete from inbox_plans where id = ${id} and agent_id = ${agentId} returning id`;
    const timer = sql`delete from timers where id in (select id from written)`;
    return (await writeTogether(this.db, this.dialect, first, timer)).length > 0;
  }
}
