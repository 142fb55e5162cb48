import { Injectable, Logger } from '@nestjs/common';
import { callVendor, VendorError } from '@world/http';
import { type Next, Timers } from '@world/os';
import { type DeliveryRow, Store, type WebhookRow, WEBHOOKS_QUEUE } from '@world/store';
import { Webhook } from 'standardwebhooks';
import { EventBodies } from './event-bodies';

const HOUR = 3600;
/** The wait after each failed attempt. They come to about 35 hours. */
const RETRY_SECONDS = [2, 5, 15, 60, 300, 1800, HOUR, 3 * HOUR, 6 * HOUR, 12 * HOUR, 12 * HOUR];
const TIMEOUT_MS = 10_000;
/** For each webhook, so that one that never answers takes few of a worker's slots. */
const AT_ONCE = 8;

/** Handles a delivery's timer: makes one attempt, and says when the next is due. */
@Injectable()
export class DeliverySender {
  private readonly logger = new Logger('Webhooks');

  constructor(
    private readonly store: Store,
    private readonly bodies: EventBodies,
    timers: Timers,
  ) {
    timers.handle(WEBHOOKS_QUEUE, ({ id }, signal) => this.attempt(id, signal), { perKey: AT_ONCE });
  }

  private async attempt(id: string, signal: AbortSignal): Promise<Next> {
    const { webhooks } = this.store;
    const delivery = await webhooks.deliveries.find(id);
    if (delivery?.status !== 'pending') return 'done';
    if (delivery.next_attempt_at! > Date.now()) return { at: delivery.next_attempt_at! };
    const webhook = await webhooks.find(delivery.webhook_id);
    if (!webhook) return 'done';
    const body = delivery.body ?? (await webhooks.deliveries.keepBody(id, await this.bodies.of(delivery)));
    return body ? this.record(delivery, await post(webhook, id, body, signal)) : 'done';
  }

  private async record(
    { message_id, webhook_id, attempts }: DeliveryRow,
    error: string | null,
  ): Promise<Next> {
    const wait = error && RETRY_SECONDS[attempts];
    const at = wait ? Date.now() + wait * 1000 : null;
    const status = !error ? 'delivered' : at ? 'pending' : 'failed';
    await this.store.webhooks.deliveries.record(message_id, {
      status,
      attempts: attempts + 1,
      error,
      next_attempt_at: at,
    });
    if (status === 'failed') this.logger.warn(`${message_id} to ${webhook_id} was given up. ${error}`);
    return at ? { at } : 'done';
  }
}

/** Gives the reason if it fails. A reply's body is left unread: it may repeat the address, which viewers must not see. */
async function post({ url, secret }: WebhookRow, id: string, body: string, signal: AbortSignal) {
  const now = new Date();
  const headers = {
    'content-type': 'application/json',
    'user-agent': 'world-interface',
    'webhook-id': id,
    'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
    'webhook-signature': new Webhook(secret).sign(id, now, body),
  };
  try {
    const { status } = await callVendor(
      { name: 'The receiver' },
      {
        method: 'POST',
        url,
        headers,
        body: Buffer.from(body),
        skipsBody: true,
        timeoutMs: TIMEOUT_MS,
        signal,
      },
    );
    if (status < 300) return null;
    return `The receiver answered HTTP ${status}.${status < 400 ? ' Redirects are not followed.' : ''}`;
  } catch (error) {
    if (error instanceof VendorError) return error.message;
    throw error;
  }
}
