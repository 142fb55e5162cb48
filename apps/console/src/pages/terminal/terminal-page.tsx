import { Group } from '@mantine/core';
import { LockIcon } from 'lucide-react';
import { useFilters } from '../../api/use-paged';
import { Empty } from '../../components/empty';
import { KeyFilter, TextFilter } from '../../components/filters';
import { Page } from '../../components/page';
import { agentLabel } from '../../format/names';
import { useHasRole } from '../../session/identity';
import { Terminal } from './terminal';

export function TerminalPage() {
  const [{ key = 'default', agent = '' }, setFilter] = useFilters('key', 'agent');
  const isAdmin = useHasRole('admin');
  return (
    <Page title="Terminal" description="These commands really run, as the agent and under its key’s policy.">
      {isAdmin ? (
        <>
          <Group gap="sm" maw={560}>
            <KeyFilter
              clearable={false}
              allowDeselect={false}
              value={key}
              onChange={(key) => setFilter({ key })}
            />
            <TextFilter
              label="Agent"
              placeholder="The key’s own agent"
              value={agent}
              onChange={(agent) => setFilter({ agent })}
            />
          </Group>
          {/* One agent's history must not be sent as another's. */}
          <Terminal key={agentLabel(key, agent)} keyName={key} agent={agent} />
        </>
      ) : (
        <Empty icon={LockIcon} title="Only an admin can use the terminal" />
      )}
    </Page>
  );
}
