import { Button, Group, Switch } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { IconDownload } from '@tabler/icons-react';
import { AUDIT_STATUSES } from '@world/admin-api';
import { Link } from 'react-router';
import { withQuery } from '../../api/request';
import { useFilters } from '../../api/use-paged';
import { useCommands } from '../../api/use-resource';
import { ChoiceFilter, KeyFilter, SearchFilter, TextFilter } from '../../components/filters';
import { Page } from '../../components/page';
import { toLocalInput } from '../../format/time';
import { AuditTable } from './audit-table';

const FILTERS = [
  'search',
  'key',
  'agent',
  'environment',
  'action',
  'status',
  'operator',
  'since',
  'until',
  'job',
] as const;
/** The environment under which operators' changes are recorded. */
const CHANGES = { value: 'admin', label: 'operators’ changes' };

const toTime = (local?: string) => (local ? new Date(local).toISOString() : undefined);

export function AuditPage() {
  const [filter, setFilter] = useFilters(...FILTERS);
  const [follow, setFollow] = useInputState(true);
  const environments = new Set(useCommands().map(({ environment }) => environment));
  environments.delete(CHANGES.value);
  const bind = (name: (typeof FILTERS)[number]) => ({
    value: filter[name],
    onChange: (value?: string) => setFilter({ [name]: value }),
  });
  const bindTime = (name: 'since' | 'until') => ({
    type: 'datetime-local',
    flex: '1 1 210px',
    value: toLocalInput(filter[name]),
    onChange: (value?: string) => setFilter({ [name]: toTime(value) }),
  });
  return (
    <Page
      title="Audit"
      description="Every command that ran or was denied, and every change by an operator."
      actions={
        <>
          <Switch label="Follow" checked={follow} onChange={setFollow} mr="xs" />
          <Button
            component="a"
            href={withQuery('/admin/audit/export', { ...filter, kind: 'all' })}
            target="_blank"
            variant="default"
            leftSection={<IconDownload size={16} />}
          >
            Export CSV
          </Button>
        </>
      }
    >
      <Group gap="sm" align="flex-end">
        <SearchFilter label="Command contains" {...bind('search')} />
        <KeyFilter {...bind('key')} />
        <TextFilter label="Agent" placeholder="Any" {...bind('agent')} />
        <ChoiceFilter
          label="Environment"
          searchable
          data={[CHANGES, ...environments]}
          {...bind('environment')}
        />
        <ChoiceFilter label="Status" data={AUDIT_STATUSES} {...bind('status')} />
        <TextFilter label="Operator" placeholder="Any" {...bind('operator')} />
        <TextFilter label="From" {...bindTime('since')} />
        <TextFilter label="Until" {...bindTime('until')} />
        {filter.action && <TextFilter label="Action" {...bind('action')} />}
        {filter.job && <TextFilter label="Job" {...bind('job')} />}
        <Button component={Link} to="/audit" variant="subtle">
          Clear the filters
        </Button>
      </Group>
      <AuditTable filter={filter} follow={follow} />
    </Page>
  );
}
