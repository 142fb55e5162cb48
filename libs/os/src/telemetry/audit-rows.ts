import { shorten } from '@world/common';
import type { Invocation, Outcome } from '@world/jobs';
import type { AuditRow } from '@world/store';

export const KEPT_CHARACTERS = 2000;

/** Something that an operator did. */
export interface Change {
  /** Such as `key.rotate`. */
  action: string;
  /** What changed, in words. */
  ran: string;
  key?: string;
  agent?: string;
  job?: string;
}

export function auditRowOf(
  invocation: Invocation,
  { status, tokens = 0 }: Outcome,
  job: string | null = null,
): AuditRow {
  const { agent, typed, line, environment, action, createdAt, operator = null } = invocation;
  const at = Date.now();
  return {
    at,
    account: agent.account,
    agent: agent.name,
    typed,
    // A long line is kept only beside a job, whose size counts towards its key's storage.
    ran: job ? line : shorten(line, KEPT_CHARACTERS),
    environment,
    action,
    status,
    duration_ms: Math.max(at - createdAt, 0),
    tokens,
    job,
    operator,
  };
}

export function changeRowOf(operator: string, { action, ran, key = '', agent = '', job }: Change): AuditRow {
  return {
    at: Date.now(),
    account: key,
    agent,
    typed: '',
    ran: shorten(ran, KEPT_CHARACTERS),
    environment: 'admin',
    action,
    status: 'ok',
    duration_ms: 0,
    tokens: 0,
    job: job ?? null,
    operator,
  };
}
