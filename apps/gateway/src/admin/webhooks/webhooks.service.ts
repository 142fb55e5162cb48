import { Injectable } from '@nestjs/common';
import {
  type CreatedWebhook,
  type Delivery,
  EVENT_TYPES,
  type EventType,
  type Page,
  type Role,
  type Webhook,
} from '@world/admin-api';
import { Dispatcher } from '@world/jobs';
import { type CountedWebhook, type ListedDelivery, Store } from '@world/store';
import { findSendingProblem } from '@world/webhooks';
import { randomBytes } from 'node:crypto';
import { ApiError } from '../../http/api-error';
import { pageOf, type PageQuery } from '../paging';
import { timeOf } from '../times';
import type { NewWebhook } from './webhooks.dto';

const MOST_WEBHOOKS = 50;
const ID = /^\w+$/;

@Injectable()
export class WebhooksService {
  constructor(
    private readonly store: Store,
    private readonly dispatcher: Dispatcher,
  ) {}

  async list(role: Role): Promise<Webhook[]> {
    const [rows, problem] = await Promise.all([this.store.webhooks.list(), this.problem()]);
    return rows.map((row) =>
      describeWebhook(role === 'admin' ? row : { ...row, url: new URL(row.url).origin }, problem),
    );
  }

  async create({ url, events }: NewWebhook): Promise<CreatedWebhook> {
    const row = {
      id: `wh_${randomBytes(8).toString('hex')}`,
      url,
      secret: `whsec_${randomBytes(32).toString('base64')}`,
      events: JSON.stringify(EVENT_TYPES.filter((type) => events?.includes(type) ?? true)),
      created_at: Date.now(),
    };
    if (!(await this.store.webhooks.add(row, MOST_WEBHOOKS))) {
      throw new ApiError(
        409,
        'too_many_webhooks',
        `There are ${MOST_WEBHOOKS} webhooks already. Remove one first.`,
      );
    }
    return {
      ...describeWebhook({ ...row, retrying: 0, failed: 0 }, await this.problem()),
      secret: row.secret,
    };
  }

  async remove(id: string): Promise<void> {
    await this.requireWebhook(id);
    await this.store.webhooks.remove(id);
  }

  async test(id: string): Promise<Delivery> {
    await this.requireWebhook(id);
    return describeDelivery(await this.store.webhooks.deliveries.addTest(id), await this.problem());
  }

  async deliveries(id: string, query: PageQuery): Promise<Page<Delivery>> {
    await this.requireWebhook(id);
    const problem = await this.problem();
    return pageOf(query, async (range) =>
      (await this.store.webhooks.deliveries.list(id, range)).map((row) => describeDelivery(row, problem)),
    );
  }

  async retry(id: string, deliveryId: string): Promise<Delivery> {
    await this.requireWebhook(id);
    const { deliveries } = this.store.webhooks;
    const row =
      ID.test(deliveryId) && (await deliveries.retry(id, deliveryId)) && (await deliveries.find(deliveryId));
    if (!row) throw new ApiError(404, 'delivery_not_found', `The webhook has no delivery ${deliveryId}.`);
    return describeDelivery(row, await this.problem());
  }

  private async requireWebhook(id: string): Promise<void> {
    if (ID.test(id) && (await this.store.webhooks.find(id))) return;
    throw new ApiError(404, 'webhook_not_found', `There is no webhook ${id}.`);
  }

  private problem(): Promise<string | null> {
    return findSendingProblem(this.dispatcher);
  }
}

function describeWebhook(row: CountedWebhook, problem: string | null): Webhook {
  const { id, url, retrying, failed } = row;
  const events = JSON.parse(row.events) as EventType[];
  return { id, url, events, created_at: timeOf(row.created_at), retrying, failed, problem };
}

function describeDelivery(row: ListedDelivery, problem: string | null): Delivery {
  const { message_id: id, type, status, attempts, error } = row;
  return {
    id,
    type,
    status,
    attempts,
    error: (status === 'pending' && problem) || error,
    created_at: timeOf(row.created_at),
    next_attempt_at: timeOf(row.next_attempt_at),
  };
}
