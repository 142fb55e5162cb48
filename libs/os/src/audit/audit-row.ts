import type { Outcome } from '@world/jobs';
import type { AuditRow } from '@world/store';
import type { Invocation } from '../execution/invocation';

export function auditRowOf(
  invocation: Invocation,
  { status, tokens = 0 }: Outcome,
  job: string | null = null,
): AuditRow {
  const { agent, typed, line, environment, action, createdAt } = invocation;
  const at = Date.now();
  return {
    at,
    account: agent.account,
    agent: agent.name,
    typed,
    ran: line,
    environment,
    action,
    status,
    duration_ms: Math.max(at - createdAt, 0),
    tokens,
    job,
  };
}
