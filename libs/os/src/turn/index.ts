export { Conversation } from './conversation';
export { hasLeft } from './has-left';
export { IdempotencyService } from './idempotency.service';
export * from './turn-request';
export * from './turn.module';
export * from './turn.service';
