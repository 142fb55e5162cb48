import { createOsTables } from './0001-os';
import { createNotes } from './0002-notes';
import { createTwitterTables } from './0003-twitter';
import { createImageTable } from './0004-images';
import { createSentPosts } from './0005-sent-posts';
import { countStorage } from './0006-storage';
import { listStaleNotes } from './0007-stale-notes';
import { createBlobsAndPins } from './0008-blobs-and-pins';
import { createTimersAndRuns } from './0009-runs';
import { createSpending } from './0010-spending';
import { createInbox } from './0011-inbox';
import { createHostedAgents } from './0012-agents';
import { createPageCopies } from './0013-page-copies';
import { createBrowserProfiles } from './0014-browser-profiles';
import { createOperators } from './0015-operators';
import { auditOperators } from './0016-audit-operators';
import { indexLists } from './0017-list-indexes';
import { createWebhooks } from './0018-webhooks';
import { markDeletedAgents } from './0019-deleted-agents';
import type { Migration } from './migration';

export const MIGRATIONS: Record<string, Migration> = {
  '0001-os': createOsTables,
  '0002-notes': createNotes,
  '0003-twitter': createTwitterTables,
  '0004-images': createImageTable,
  '0005-sent-posts': createSentPosts,
  '0006-storage': countStorage,
  '0007-stale-notes': listStaleNotes,
  '0008-blobs-and-pins': createBlobsAndPins,
  '0009-runs': createTimersAndRuns,
  '0010-spending': createSpending,
  '0011-inbox': createInbox,
  '0012-agents': createHostedAgents,
  '0013-page-copies': createPageCopies,
  '0014-browser-profiles': createBrowserProfiles,
  '0015-operators': createOperators,
  '0016-audit-operators': auditOperators,
  '0017-list-indexes': indexLists,
  '0018-webhooks': createWebhooks,
  '0019-deleted-agents': markDeletedAgents,
};
