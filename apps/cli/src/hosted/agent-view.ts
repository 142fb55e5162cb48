import type { Agent } from '@world/admin-api';
import { formatRates } from '../admin/rates';
import { printFields, printQuoted, printTable, shortTime } from '../output/print';

export function nameOf({ key, name }: Pick<Agent, 'key' | 'name'>): string {
  return `${name || 'the agent with no name'} (key ${key})`;
}

export function printAgents(agents: readonly Agent[]): void {
  const rows = agents.map((agent) => [
    agent.id,
    agent.key,
    agent.name || '-',
    stateOf(agent),
    scheduleOf(agent) ?? '-',
    agent.next_run_at ? shortTime(agent.next_run_at) : '-',
    formatRates(agent.spend),
  ]);
  printTable(['ID', 'KEY', 'NAME', 'STATE', 'SCHEDULE', 'NEXT RUN (UTC)', 'SPEND'], rows);
}

export function printAgent(agent: Agent): void {
  const { next_run_at: next, last_skipped: skipped } = agent;
  printFields({
    Agent: nameOf(agent),
    Id: agent.id,
    State: stateOf(agent),
    Model: agent.model,
    Schedule: scheduleOf(agent),
    'Next run': next && `${shortTime(next)} UTC`,
    'Last skipped': skipped && `${skipped.at ? `${shortTime(skipped.at)} UTC. ` : ''}${skipped.detail}`,
    Spend: agent.spend ? formatRates(agent.spend) : 'no cap of its own',
  });
  printQuoted('Instructions', agent.instructions);
  printQuoted('Task', agent.task);
}

function stateOf({ hosted, paused, key_paused }: Agent): string {
  return [hosted ? 'hosted' : 'not hosted', paused && 'paused', key_paused && 'key paused']
    .filter(Boolean)
    .join(', ');
}

function scheduleOf({ schedule }: Agent): string | undefined {
  if (!schedule) return undefined;
  return 'every' in schedule ? `every ${schedule.every}` : `${schedule.cron} (${schedule.timezone ?? 'UTC'})`;
}
