export { Conversation } from './conversation';
export * from './turn-request';
export * from './turn.module';
export * from './turn.service';
