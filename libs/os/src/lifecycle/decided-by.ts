import type { Invocation } from '@world/jobs';
import { auditOfWritten, type FollowingWrite } from '@world/store';
import { changeRowOf } from '../telemetry';

/** A job as it is after an operator's decision, with what must be written together with that. */
export interface Decided {
  invocation: Invocation;
  alongside: FollowingWrite[];
}

/** A command's audit row names the last operator to decide on it. One whom it named until now gets a row of their own. */
export function decidedBy(operator: string | undefined, invocation: Invocation): Decided {
  const { id, operator: earlier, approved, line, agent } = invocation;
  const decided = { ...invocation, operator: operator ?? earlier };
  if (earlier === undefined || earlier === decided.operator) return { invocation: decided, alongside: [] };

  const [action, verb] = approved ? ['job.approve', 'Approved'] : ['job.type', 'Typed'];
  const change = { action, ran: `${verb}: ${line}`, key: agent.account, agent: agent.name, job: id };
  return { invocation: decided, alongside: [auditOfWritten(changeRowOf(earlier, change))] };
}
