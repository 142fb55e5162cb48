import type { Agent, Allowance, Spend } from '@world/admin-api';
import { hostingOf, type SkipReason } from '@world/runs';
import type { AgentRow } from '@world/store';
import { timeOf } from '../times';

const SKIPS: Record<SkipReason, string> = {
  paused: 'The agent or its key was paused.',
  'still-running': 'Its last run had not ended.',
  storage: 'Its key was at its storage limit (WORLD_STORAGE_MB).',
};

export function describeAgent(
  row: AgentRow,
  { spend, allowances, isKeyPaused }: { spend?: Spend; allowances: Allowance[]; isKeyPaused: boolean },
): Agent {
  const { definition, state } = row;
  const hosting = definition && state ? hostingOf({ definition, state }) : undefined;
  const { instructions = null, model = null, task = null, schedule = null } = hosting?.definition ?? {};
  const { fireAt, skipped } = hosting?.state ?? {};
  return {
    id: row.id,
    key: row.account,
    name: row.name,
    hosted: hosting !== undefined,
    paused: row.paused === 1,
    key_paused: isKeyPaused,
    instructions,
    model,
    task,
    schedule,
    spend: spend ?? null,
    allowances,
    next_run_at: timeOf(fireAt),
    last_skipped: skipped ? { ...skipped, at: timeOf(skipped.at), detail: SKIPS[skipped.reason] } : null,
  };
}
