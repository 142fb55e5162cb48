import { sql } from 'kysely';
import type { Database, Dialect } from '../database';
import { writeTogether } from '../write-together';
import { DeliveryRepository } from './delivery.repository';
import type { WebhookRow } from './webhook.tables';

export * from './webhook.tables';
export type { Attempt, ListedDelivery } from './delivery.repository';

export interface CountedWebhook extends WebhookRow {
  retrying: number;
  failed: number;
}

/** The addresses that are told of events. */
export class WebhookRepository {
  readonly deliveries: DeliveryRepository;

  constructor(
    private readonly db: Database,
    private readonly dialect: Dialect,
  ) {
    this.deliveries = new DeliveryRepository(db, dialect);
  }

  /** False if there are `most` already. */
  async add({ id, url, secret, events, created_at }: WebhookRow, most: number): Promise<boolean> {
    const { rows } = await sql`insert into webhooks (id, url, secret, events, created_at)
      select ${id}, ${url}, ${secret}, ${events}, cast(${created_at} as bigint)
      where (select count(*) from webhooks) < ${most} returning id`.execute(this.db);
    return rows.length > 0;
  }

  find(id: string): Promise<WebhookRow | undefined> {
    return this.db.selectFrom('webhooks').selectAll().where('id', '=', id).executeTakeFirst();
  }

  /** Oldest first. */
  list(): Promise<CountedWebhook[]> {
    const count = (condition: string) => sql<number>`(
      select count(*) from webhook_deliveries where webhook_id = webhooks.id and ${sql.raw(condition)})`;
    return this.db
      .selectFrom('webhooks')
      .selectAll()
      .select(count("status = 'pending' and attempts > 0").as('retrying'))
      .select(count("status = 'failed'").as('failed'))
      .orderBy('created_at')
      .orderBy('id')
      .execute();
  }

  /** With its deliveries. A timer that is claimed is left for its worker to end. */
  async remove(id: string): Promise<void> {
    await writeTogether(
      this.db,
      this.dialect,
      sql<{ id: string }>`delete from webhooks where id = ${id} returning id`,
      sql`delete from webhook_deliveries where webhook_id = ${id}`,
      sql`delete from timers where account_id = ${id} and claim is null`,
    );
  }
}
