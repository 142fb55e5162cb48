export * from './chat-model';
export * from './create-chat-model';
export * from '@world/http';
export * from './image-model';
