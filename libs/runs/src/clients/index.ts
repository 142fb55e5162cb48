export * from './client-runs.module';
export * from './client-runs.service';
export * from './run-follower';
export { RunView } from './run-view';
export type { TaskMessage, TaskReply, TaskRequest } from './task';
