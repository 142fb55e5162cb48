export * from './chat-model';
export * from './create-chat-model';
export * from '@world/http';
