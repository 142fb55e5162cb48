import type { AccountTables } from './accounts/account.repository';
import type { BudgetTables } from './accounts/budget.repository';
import type { DeletionTables } from './agents/agent-deletion.repository';
import type { HostedAgentTables } from './agents/hosted-agent.repository';
import type { AuditTables } from './audit/audit.repository';
import type { BlobTables } from './blobs/blob.repository';
import type { BrowserTables } from './browser/browser-profile.repository';
import type { EnvironmentTables } from './environments/environment.repository';
import type { InboxTables } from './inbox/inbox.tables';
import type { JobTables } from './jobs/job-row';
import type { NoteTables } from './notes/note.tables';
import type { OperatorTables } from './operators/operator.repository';
import type { WebhookTables } from './webhooks/webhook.repository';
import type { PageCopyTables } from './pages/page-copy.repository';
import type { PinTables } from './pins/pin.repository';
import type { RunTables } from './runs/run.repository';
import type { SpendingTables } from './spending/spending.tables';
import type { StorageTables } from './storage/storage.repository';
import type { TimerTables } from './timers/timer.repository';
import type { TwitterTables } from './twitter/twitter.tables';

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
    WebhookTables,
    PageCopyTables,
    PinTables,
    RunTables,
    SpendingTables,
    StorageTables,
    TimerTables,
    TwitterTables {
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
