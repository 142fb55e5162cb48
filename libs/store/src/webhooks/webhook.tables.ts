import type { Delivery, EventType } from '@world/admin-api';
import type { Generated, Selectable } from 'kysely';

/** Under `agent`, so that the workers of that queue take this one too. A trigger also holds this name. */
export const WEBHOOKS_QUEUE = 'agent.webhooks';

export interface WebhookRow {
  id: string;
  url: string;
  /** Kept as it is, since signing needs it. */
  secret: string;
  /** JSON: a list of event types. */
  events: string;
  created_at: number;
}

export interface WebhookTables {
  webhooks: WebhookRow;
  /** A trigger gives each new one a timer. Its id is the `message_id`, and its webhook stands in the place of a key. */
  webhook_deliveries: {
    id: Generated<number>;
    message_id: Generated<string>;
    webhook_id: string;
    type: EventType | 'webhook.test';
    /** The id of a job, a run or the webhook. For `spend.exhausted`, an `ExhaustedCap` as JSON. */
    cause: string;
    agent_id: string | null;
    /** Made at the first attempt, and the same from then on. */
    body: string | null;
    status: Generated<Delivery['status']>;
    attempts: Generated<number>;
    error: string | null;
    created_at: number;
    next_attempt_at: number | null;
  };
}

export type DeliveryRow = Selectable<WebhookTables['webhook_deliveries']>;

/** A cap that has refused a call. It is stored, so fields may only be added, and only optional ones. */
export interface ExhaustedCap {
  key: string;
  /** Whose call it was. */
  agent: string;
  scope: 'key' | 'agent';
  unit: 'tokens' | 'usd';
  rate: string;
  endsAt: number;
}
