export { HelpPages } from './builtins';
export { type Catalogue, CatalogueService, loadPlugins } from './catalogue';
export {
  type ApprovalResult,
  ApprovalsService,
  type CommandEvent,
  type CommandRequest,
  CommandService,
  type JobHandle,
} from './lifecycle';
export * from './os.module';
export {
  type Account,
  AccountsService,
  AgentsService,
  DEFAULT_ACCOUNT,
  hashKey,
  Pattern,
  Refusal,
  StorageQuota,
} from './policy';
export { render, textOf } from './screen';
export { AuditTrail, checkReadiness, Log, Metrics, SECONDS_BUCKETS } from './telemetry';
export * from './turn';
export { type QueueChoice, QueueWorkers } from './worker';
