import type { CommandCall } from '@world/interpreter';
import type { Invocation } from '@world/jobs';
import { type Agent, CommandError } from '@world/sdk';
import type { PlanRow, Recipient, Store } from '@world/store';
import { randomUUID } from 'node:crypto';

const MOST_PLANS = 100;

// These are stored, so fields may only be added, and only optional ones.
export interface Reminder {
  kind: 'reminder';
  text: string;
  createdAt: number;
}

export interface Watch {
  kind: 'watch';
  agent: Agent;
  call: CommandCall;
  line: string;
  everyMs: number;
}

export function planOf<Plan extends Reminder | Watch>({ content }: Pick<PlanRow, 'content'>): Plan {
  return JSON.parse(content) as Plan;
}

export function newPlan({ accountId, agent }: Invocation, plan: Reminder | Watch, dueAt: number): PlanRow {
  return {
    id: `${plan.kind[0]}${randomUUID().slice(-12)}`,
    account_id: accountId,
    agent_id: agent.id,
    content: JSON.stringify(plan),
    due_at: dueAt,
    seen: null,
    failures: 0,
  };
}

export function ownerOf(row: PlanRow): Recipient[] {
  return [{ accountId: row.account_id, agentId: row.agent_id }];
}

export async function requireRoomForPlan(store: Store, agent: Agent): Promise<void> {
  if ((await store.plans.count(agent.id)) < MOST_PLANS) return;
  throw new CommandError(`You have ${MOST_PLANS} reminders and watches. Cancel one first.`, {
    hints: ['inbox plans'],
  });
}
