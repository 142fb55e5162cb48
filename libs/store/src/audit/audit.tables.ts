import type { Generated } from 'kysely';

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
