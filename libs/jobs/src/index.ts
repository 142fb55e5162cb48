export * from './consumer';
export * from './dispatcher';
export * from './errors';
export * from './in-process/in-process-jobs';
export * from './job';
export * from './outcome';
export * from './invocation';
export type { BullmqDispatcher } from './bullmq/bullmq-dispatcher';
export * from './bullmq/open';
