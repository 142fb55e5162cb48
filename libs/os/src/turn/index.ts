export { Conversation } from './conversation';
export { IdempotencyService } from './idempotency.service';
export * from './turn-request';
export * from './turn.module';
export * from './turn.service';
