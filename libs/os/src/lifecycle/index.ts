export * from './approvals.service';
export * from './command.service';
export type { Cancellation, CommandEvent, JobHandle } from './job-handle';
export * from './job-processor';
export { type JobRecord, recordOf } from './job-record';
export * from './job-recovery';
export * from './ledger';
export * from './lifecycle.module';
export type { CommandRequest } from './submission';
