export * from './command-runner';
export * from './contents';
export { failureOf } from './failure';
export { ENDING, type OsResult } from './outcomes';
export * from './pins';
export type { QueueChoice } from './queue-choice';
export * from './queue-workers';
export * from './run-context';
export * from './worker.module';
