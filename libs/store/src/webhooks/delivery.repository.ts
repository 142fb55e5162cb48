import type { EventType } from '@world/admin-api';
import { type RawBuilder, sql } from 'kysely';
import { bigint } from '../accounts/budget-statements';
import type { Database, Dialect } from '../database';
import { timerOfWritten } from '../timers/timer.repository';
import { type FollowingWrite, writeTogether } from '../write-together';
import { type DeliveryRow, WEBHOOKS_QUEUE } from './webhook.tables';

const LISTED = [
  'message_id',
  'type',
  'status',
  'attempts',
  'error',
  'created_at',
  'next_attempt_at',
] as const;
const ROWS_AT_ONCE = 1000;

export type ListedDelivery = Pick<DeliveryRow, (typeof LISTED)[number]>;
export type Attempt = Pick<DeliveryRow, 'status' | 'attempts' | 'error' | 'next_attempt_at'>;

/** The rows of the webhooks that want this type of event. */
export function webhooksFor(type: EventType): RawBuilder<unknown> {
  return sql`(select id from webhooks where events like ${`%"${type}"%`})`;
}

/** The second write of a `writeTogether`, for an event that no trigger can see. */
export function eventOfWritten(type: EventType, cause: string, agentId: string, now: number): FollowingWrite {
  return sql`insert into webhook_deliveries (webhook_id, type, cause, agent_id, created_at, next_attempt_at)
    select id, ${type}, ${cause}, ${agentId}, ${bigint(now)}, ${bigint(now)} from ${webhooksFor(type)} as wanting
    where exists (select 1 from written)`;
}

/** One event on its way to one webhook. Callers know it by its `message_id`. */
export class DeliveryRepository {
  constructor(
    private readonly db: Database,
    private readonly dialect: Dialect,
  ) {}

  addTest(webhookId: string): Promise<ListedDelivery> {
    const times = { created_at: Date.now(), next_attempt_at: Date.now() };
    return this.db
      .insertInto('webhook_deliveries')
      .values({ webhook_id: webhookId, type: 'webhook.test', cause: webhookId, ...times })
      .returning(LISTED)
      .executeTakeFirstOrThrow();
  }

  find(id: string): Promise<DeliveryRow | undefined> {
    return this.db
      .selectFrom('webhook_deliveries')
      .selectAll()
      .where('message_id', '=', id)
      .executeTakeFirst();
  }

  /** Newest first. */
  list(webhookId: string, { after, limit }: { after?: string; limit: number }): Promise<ListedDelivery[]> {
    return this.of(webhookId)
      .select(LISTED)
      .$if(after !== undefined, (query) =>
        query.where('id', '<', this.of(webhookId).select('id').where('message_id', '=', after!)),
      )
      .orderBy('id', 'desc')
      .limit(limit)
      .execute();
  }

  /** Stores the body unless another worker already has, and returns the stored one, if the delivery still exists. */
  async keepBody(id: string, body: string): Promise<string | undefined> {
    const row = await this.change(id)
      .set({ body: sql`coalesce(body, ${body})` })
      .returning('body')
      .executeTakeFirst();
    return row?.body ?? undefined;
  }

  async record(id: string, attempt: Attempt): Promise<void> {
    await this.change(id).set(attempt).execute();
  }

  /** Makes it due now, whatever became of it. False if the webhook has no such delivery. */
  async retry(webhookId: string, id: string): Promise<boolean> {
    const update = this.change(id)
      .set({ status: 'pending', next_attempt_at: Date.now() })
      .where('webhook_id', '=', webhookId)
      .returning(['message_id as id', 'webhook_id as account_id']);
    return (await writeTogether(this.db, this.dialect, update, timerOfWritten(WEBHOOKS_QUEUE))).length > 0;
  }

  /** Fails some of the pending ones that are not among the webhook's newest, and says how many. */
  async giveUpBeyond(webhookId: string, newest: number, error: string): Promise<number> {
    const update = this.db
      .updateTable('webhook_deliveries')
      .set({ status: 'failed', error, next_attempt_at: null })
      .where('id', 'in', this.beyond(webhookId, 'pending', newest))
      .where('status', '=', 'pending')
      .returning('message_id');
    const timers = sql`delete from timers where id in (select message_id from written) and claim is null`;
    return (await writeTogether(this.db, this.dialect, update, timers)).length;
  }

  /** Deletes some of those with this status that are not among the webhook's newest, and says how many. */
  pruneBeyond(webhookId: string, status: 'delivered' | 'failed', newest: number): Promise<number> {
    return this.delete(this.beyond(webhookId, status, newest));
  }

  /** Deletes some of those from before then that are no longer tried, and says how many. */
  pruneBefore(time: number): Promise<number> {
    const old = this.db.selectFrom('webhook_deliveries').select('id').where('created_at', '<', time);
    const isOver = sql<boolean>`(status <> 'pending' or webhook_id not in (select id from webhooks))`;
    return this.delete(old.where(isOver).limit(ROWS_AT_ONCE));
  }

  private of(webhookId: string) {
    return this.db.selectFrom('webhook_deliveries').where('webhook_id', '=', webhookId);
  }

  private change(id: string) {
    return this.db.updateTable('webhook_deliveries').where('message_id', '=', id);
  }

  private beyond(webhookId: string, status: DeliveryRow['status'], newest: number) {
    const all = this.of(webhookId).select('id').where('status', '=', status);
    return all.orderBy('id', 'desc').limit(ROWS_AT_ONCE).offset(newest);
  }

  private async delete(ids: ReturnType<DeliveryRepository['beyond']>): Promise<number> {
    const deletion = this.db.deleteFrom('webhook_deliveries').where('id', 'in', ids);
    return Number((await deletion.executeTakeFirstOrThrow()).numDeletedRows);
  }
}
