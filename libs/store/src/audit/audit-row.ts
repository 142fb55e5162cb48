import type { Generated } from 'kysely';
import type { ColumnTypes } from '../batch/input-table';

/** A command that ran or was denied, or an operator's change. Only a change has an empty `typed`. */
export interface AuditRow {
  /** When the command ended. */
  at: number;
  account: string;
  agent: string;
  typed: string;
  ran: string;
  environment: string;
  action: string;
  status: string;
  duration_ms: number;
  tokens: number;
  job: string | null;
  operator?: string | null;
}

export type StoredAuditRow = Required<AuditRow> & { id: number };

export interface AuditTables {
  audit: AuditRow & { id: Generated<number>; operator: string | null };
}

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
