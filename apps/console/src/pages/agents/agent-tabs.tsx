import { AuditTable } from '../audit/audit-table';
import { RunsTable } from '../runs/runs-table';
import { UsageReport } from '../usage/usage-report';
import { useAgent } from './agent-page';

export function AgentRuns() {
  return <RunsTable filter={{ agent: useAgent().id }} ofOneAgent />;
}

export function AgentCommands() {
  const { key, name } = useAgent();
  return <AuditTable filter={{ key, agent: name }} ofOneAgent />;
}

export function AgentCost() {
  const { key, name } = useAgent();
  return <UsageReport filter={{ key, agent: name }} groups={['model']} />;
}
