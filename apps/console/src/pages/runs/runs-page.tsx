import { Group } from '@mantine/core';
import { bindFilter, useFilters } from '../../api/use-paged';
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
  const bind = bindFilter([filter, setFilter]);
  return (
    <Page title="Runs" description="The tasks of agents that run here, newest first.">
      <Group gap="sm">
        <ChoiceFilter label="Status" data={STATUSES} {...bind('status')} />
        <KeyFilter {...bind('key')} />
        <TextFilter label="Agent" placeholder="Any" {...bind('agent')} />
      </Group>
      <RunsTable filter={filter} />
    </Page>
  );
}
