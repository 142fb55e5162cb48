import type { AuditEntry, AuditStatus } from '@world/admin-api';
import type { StoredAuditRow } from '@world/store';
import { timeOf } from '../times';

export function entryOf({ id, at, account, ...row }: StoredAuditRow): AuditEntry {
  return { id, at: timeOf(at), key: account, ...row, status: row.status as AuditStatus };
}
