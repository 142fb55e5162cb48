import type { ColumnTypes } from '../batch/input-table';
import type { AuditRow } from './audit.tables';

export const AUDIT_COLUMNS: Required<ColumnTypes<AuditRow>> = {
  at: 'bigint',
  account: 'text',
  agent: 'text',
  typed: 'text',
  ran: 'text',
  environment: 'text',
  action: 'text',
  status: 'text',
  duration_ms: 'bigint',
  tokens: 'bigint',
  job: 'text',
  operator: 'text',
};

/** PostgreSQL cannot store NUL, so the audit shows its symbol. */
export function withoutNul(row: AuditRow): AuditRow {
  const hasNul = (value: unknown): value is string => typeof value === 'string' && value.includes('\0');
  if (!Object.values(row).some(hasNul)) return row;
  const changed = Object.entries(row).filter((entry): entry is [string, string] => hasNul(entry[1]));
  return {
    ...row,
    ...Object.fromEntries(changed.map(([column, text]) => [column, text.replaceAll('\0', '\u2400')])),
  };
}
