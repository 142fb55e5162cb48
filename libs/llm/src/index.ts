export * from './chat-model';
export * from './create-chat-model';
export * from './image-model';
export * from './meter';
