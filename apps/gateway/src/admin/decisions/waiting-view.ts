import type * as api from '@world/admin-api';
import type { Approval, Question } from '@world/os';
import { timeOf } from '../times';

export function describeApproval(approval: Approval): api.Approval {
  return { ...describeWaiting(approval), command: approval.command, preview: approval.preview ?? null };
}

export function describeQuestion(question: Question): api.Question {
  return { ...describeWaiting(question), text: question.text };
}

function describeWaiting({ id, agent, createdAt, expiresAt }: Approval | Question) {
  return {
    id,
    key: agent.account,
    agent: agent.name,
    agent_id: agent.id,
    created_at: timeOf(createdAt),
    expires_at: timeOf(expiresAt),
  };
}
