export { AGENT_MODEL_SETTINGS, agentCall, Notifications } from './builtins';
export type { Catalogue, LoadedPlugin } from './catalogue';
export { CatalogueService, FILES_QUEUE, loadPlugins, queueOf, readPlugin, Registry } from './catalogue';
export { Inbox, LONGEST_MESSAGE, type Question, Questions } from './inbox';
export type {
  Approval,
  ApprovalResult,
  CommandEvent,
  CommandRequest,
  JobHandle,
  JobRecord,
} from './lifecycle';
export { ApprovalsService, CommandService, JobRecovery, JOBS_KEPT_MS, Ledger, recordOf } from './lifecycle';
export * from './os.module';
export * from './policy';
export { framed, render, textOf } from './screen';
export { capsOf, SpendCapError, Spending, toUsage } from './spending';
export { type OperatorCall, OperatorJobs } from './subcommands';
export * from './telemetry';
export { type Next, Timers } from './timers';
export * from './turn';
export { Contents, type QueueChoice, QueueNames, QueueWorkers } from './worker';
