import type { Time } from './page';

export const EVENT_TYPES = [
  'approval.waiting',
  'question.asked',
  'run.stopped',
  'spend.exhausted',
  'outcome.unknown',
] as const;
export type EventType = (typeof EVENT_TYPES)[number];

/** A row of `GET /admin/webhooks`. */
export interface Webhook {
  id: string;
  /** Only its origin for those who are not admins, since a chat service's address is a secret. */
  url: string;
  events: EventType[];
  created_at: Time;
  /** How many deliveries are still being tried after a failure, and how many were given up. */
  retrying: number;
  failed: number;
  /** Why nothing is being sent to any webhook, if so: no worker takes their queue, or Redis is away. */
  problem: string | null;
}

/** `POST /admin/webhooks` */
export interface CreatedWebhook extends Webhook {
  secret: string;
}

/**
 * A row of `GET /admin/webhooks/{id}/deliveries`, newest first. `POST …/deliveries/{id}/retry` tries one again now,
 * and `POST /admin/webhooks/{id}/test` adds one of the type `webhook.test`. Both give the delivery.
 */
export interface Delivery {
  /** As in the header `webhook-id`. */
  id: string;
  type: EventType | 'webhook.test';
  status: 'pending' | 'delivered' | 'failed';
  attempts: number;
  /** Why the latest attempt failed, or the webhook's `problem` while that keeps it waiting. */
  error: string | null;
  created_at: Time;
  next_attempt_at: Time | null;
}
