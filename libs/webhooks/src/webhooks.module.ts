import { Module } from '@nestjs/common';
import { DeliveryPruner } from './delivery-pruner';
import { DeliverySender } from './delivery-sender';
import { EventBodies } from './event-bodies';

/** Sends the events that the store has kept for webhooks, in a process that takes their queue. */
@Module({ providers: [DeliveryPruner, DeliverySender, EventBodies] })
export class WebhooksModule {}
