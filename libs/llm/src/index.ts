export * from './chat-model';
export * from './create-chat-model';
export * from './vendor-error';
export * from './vendor-faults';
