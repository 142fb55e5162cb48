import { Group } from '@mantine/core';
import { useFilters } from '../../api/use-paged';
import { ChoiceFilter, KeyFilter, TextFilter } from '../../components/filters';
import { Page } from '../../components/page';
import { ACTIVE_STATUSES, RunsTable } from './runs-table';

const STATUSES = [
  { value: ACTIVE_STATUSES, label: 'under way' },
  ...ACTIVE_STATUSES.split(','),
  'completed',
  'stopped',
  'cancelled',
];

export function RunsPage() {
  const [filter, setFilter] = useFilters('status', 'key', 'agent');
  return (
    <Page title="Runs" description="The tasks of agents that run here, newest first.">
      <Group gap="sm">
        <ChoiceFilter
          label="Status"
          data={STATUSES}
          value={filter.status}
          onChange={(status) => setFilter({ status })}
        />
        <KeyFilter value={filter.key} onChange={(key) => setFilter({ key })} />
        <TextFilter
          label="Agent"
          placeholder="Any"
          value={filter.agent}
          onChange={(agent) => setFilter({ agent })}
        />
      </Group>
      <RunsTable filter={filter} />
    </Page>
  );
}
