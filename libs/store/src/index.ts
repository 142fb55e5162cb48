export {
  type AccountRecord,
  type AccountRules,
  agentIdOf,
  type PauseState,
} from './accounts/account.repository';
export type { Exhaustion } from './accounts/budget.repository';
export type { Deletions } from './agents/agent-deletion.repository';
export type { AgentRow } from './agents/agent.repository';
export * from './audit/audit.repository';
export { BlobGoneError, type BlobRepository } from './blobs/blob.repository';
export type { BlobRef } from './blobs/blob.tables';
export type { PageCopyRepository } from './pages/page-copy.repository';
export type { BrowserProfileChanges, BrowserProfileRepository } from './browser/browser-profile.repository';
export type { PinRow } from './pins/pin.tables';
export { checkChain } from './inbox/chain.repository';
export * from './inbox/delivery';
export type { Chain, InboxMessage, MessageContent, MessageState, PlanRow } from './inbox/inbox.tables';
export { MOST_UNREAD } from './inbox/message.repository';
export type { FollowingWrite } from './write-together';
export type { Awaitable, JobChanges, JobRow, JobState } from './jobs/job-row';
export { AgentDeletedError, DatabaseUnavailableError } from './database';
export * from './blobs/shared-route';
export * from './images/gateway-url';
export * from './images/image.repository';
export type { Note, NoteQuery, NoteRepository } from './notes/note.repository';
export type { RunCost, RunFilter } from './runs/run.repository';
export { RUN_STATUSES, type RunRow, type RunStatus } from './runs/run.tables';
export * from './spending/reservation.repository';
export type { Cost, UsageRow } from './spending/spending.tables';
export { type UsageFilter, usageKeyOf, type UsageSums, type UsageTotal } from './spending/usage.repository';
export * from './store';
export type { ClaimedTimer, Timer } from './timers/timer.repository';
export type { Draft, DraftContent, DraftRepository } from './twitter/draft.repository';
export type { Member } from './twitter/member.repository';
export type { PostFilter, TimelinePost } from './twitter/post.repository';
export * from './variables/variable.repository';
export * from './operators/operator.repository';
export type { OperatorRow } from './operators/operator.tables';
export * from './webhooks/webhook.repository';
export * from './agents/agent-data.repository';
export * from './overview/overview.repository';
export { copyDatabase, type CopyEvent } from './copy/copy-database';
