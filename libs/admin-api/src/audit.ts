import type { Time } from './page';

export const AUDIT_STATUSES = ['ok', 'error', 'denied', 'unknown'] as const;
export type AuditStatus = (typeof AUDIT_STATUSES)[number];

/** A command that ran or was denied, or an operator's change, whose environment is `admin`. */
export interface AuditEntry {
  id: number;
  at: Time;
  key: string;
  agent: string;
  typed: string;
  ran: string;
  environment: string;
  action: string;
  status: AuditStatus;
  duration_ms: number;
  tokens: number;
  job: string | null;
  /** Who made the change, or who approved, rejected, answered or typed the command. */
  operator: string | null;
}

/** The query of `GET /admin/audit` and `GET /admin/audit/export`, which gives every match as CSV. */
export interface AuditFilter {
  key?: string;
  agent?: string;
  environment?: string;
  action?: string;
  status?: AuditStatus;
  operator?: string;
  job?: string;
  /** With neither this nor `operator`, the changes that were made with the admin key are left out. */
  kind?: 'all' | 'commands' | 'changes';
  /** Any part of `ran`, in either case. */
  search?: string;
  since?: Time;
  until?: Time;
  /** Only rows with a lower id, newest first. */
  before?: number;
}
