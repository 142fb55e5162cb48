import type { AuditEntry, AuditStatus } from '@world/admin-api';
import type { StoredAuditRow } from '@world/store';

export function entryOf({ id, at, account, ...row }: StoredAuditRow): AuditEntry {
  return { id, at: new Date(at).toISOString(), key: account, ...row, status: row.status as AuditStatus };
}
