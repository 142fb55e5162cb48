import type { AuditEntry, AuditStatus } from './audit';
import type { Time } from './page';

interface Waiting {
  /** Its job's. */
  id: string;
  key: string;
  agent: string;
  agent_id: string;
  created_at: Time;
  expires_at: Time;
}

/** What led to it. */
export interface Background {
  /** The hosted run that waits for it. */
  run_id: string | null;
  /** The agent's latest commands before it, oldest first. */
  earlier: AuditEntry[];
}

/** A row of `GET /admin/approvals`. */
export interface Approval extends Waiting {
  /** Exactly what will run. */
  command: string;
  preview: string | null;
}

/** `GET /admin/approvals/{id}`, while it waits. */
export interface ApprovalInFull extends Approval, Background {
  /** A path on this gateway that gives the picture, or the address of one on another host. */
  picture: { path: string } | { url: string } | null;
}

/** `POST /admin/approvals/{id}/approve` and `…/reject`. `denied` means that its key may no longer run it. */
export interface Decision {
  id: string;
  status: 'approved' | 'rejected' | 'denied';
  reason?: string;
}

/** A row of `GET /admin/questions`. */
export interface Question extends Waiting {
  text: string;
}

/** `GET /admin/questions/{id}`, while it is open. */
export type QuestionInFull = Question & Background;

/** `POST /admin/questions/{id}/answer`, which takes `{text}`. */
export interface Answered {
  id: string;
  status: 'answered';
}

/** `GET /admin/jobs/{id}` */
export interface Job {
  id: string;
  status: AuditStatus | 'pending';
  /** Once it has ended: its output, for an admin, and then its exit code and why it failed. */
  screen: string | null;
}

/** `POST /admin/jobs/{id}/cancel`. A `write` or `risky` command that had started is only `cancelling`. */
export interface Cancellation {
  id: string;
  status: 'cancelled' | 'cancelling';
}
