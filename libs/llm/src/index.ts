export * from './chat-model';
export * from './vendor-error';
