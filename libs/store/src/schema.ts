import type { AccountTables } from './accounts/account.tables';
import type { BudgetTables } from './accounts/budget.tables';
import type { DeletionTables } from './agents/agent-deletion.tables';
import type { HostedAgentTables } from './agents/hosted-agent.tables';
import type { AuditTables } from './audit/audit.tables';
import type { BlobTables } from './blobs/blob.tables';
import type { BrowserTables } from './browser/browser-profile.tables';
import type { EnvironmentTables } from './environments/environment.tables';
import type { InboxTables } from './inbox/inbox.tables';
import type { JobTables } from './jobs/job-row';
import type { NoteTables } from './notes/note.tables';
import type { OperatorTables } from './operators/operator.tables';
import type { PageCopyTables } from './pages/page-copy.tables';
import type { PinTables } from './pins/pin.tables';
import type { RunTables } from './runs/run.tables';
import type { SpendingTables } from './spending/spending.tables';
import type { StorageTables } from './storage/storage.tables';
import type { TimerTables } from './timers/timer.tables';
import type { TwitterTables } from './twitter/twitter.tables';
import type { WebhookTables } from './webhooks/webhook.tables';

/**
 * Every table. Columns use what SQLite and PostgreSQL share: times are milliseconds in a `bigint`, booleans are
 * 0 or 1, and text that may hold any character is JSON, because PostgreSQL refuses NUL.
 */
export interface Schema
  extends
    AccountTables,
    AuditTables,
    BlobTables,
    BrowserTables,
    BudgetTables,
    DeletionTables,
    EnvironmentTables,
    HostedAgentTables,
    InboxTables,
    JobTables,
    NoteTables,
    OperatorTables,
    PageCopyTables,
    PinTables,
    RunTables,
    SpendingTables,
    StorageTables,
    TimerTables,
    TwitterTables,
    WebhookTables {
  images: {
    name: string;
    url: string;
    type: string;
    expires_at: number;
    bytes: Buffer;
    agent_id: string | null;
  };
  installation: { name: string; value: string };
  variables: { agent_id: string; name: string; value: string };
}
