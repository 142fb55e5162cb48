export type { AccountRecord, AccountRules } from './accounts/account.repository';
export type { AuditFilter, AuditRow } from './audit/audit.repository';
export type { JobRow, JobState } from './jobs/job-row';
export type { JobEnding } from './jobs/job.repository';
export { DatabaseUnavailableError } from './database';
export * from './store';
export * from './variables/variable.repository';
