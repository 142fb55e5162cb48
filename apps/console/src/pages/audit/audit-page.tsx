import { Button, Group, Switch } from '@mantine/core';
import { useDisclosure, useInputState } from '@mantine/hooks';
import { DownloadIcon } from 'lucide-react';
import { AUDIT_STATUSES } from '@world/admin-api';
import { Link } from 'react-router';
import { withQuery } from '../../api/request';
import { bindFilter, useFilters } from '../../api/use-paged';
import { useCommands } from '../../api/use-resource';
import { ChoiceFilter, KeyFilter, SearchFilter, TextFilter } from '../../components/filters';
import { Page } from '../../components/page';
import { toLocalInput } from '../../format/time';
import { CHANGES } from './audit-facts';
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
const USUAL_FILTERS = ['search', 'key', 'agent', 'status'];

const toTime = (local?: string) => (local ? new Date(local).toISOString() : undefined);

export function AuditPage() {
  const [filter, setFilter] = useFilters(...FILTERS);
  const bind = bindFilter([filter, setFilter]);
  const [follow, setFollow] = useInputState(true);
  const [showsMore, more] = useDisclosure(Object.keys(filter).some((name) => !USUAL_FILTERS.includes(name)));
  const environments = new Set(useCommands().map(({ environment }) => environment));
  environments.delete(CHANGES);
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
            leftSection={<DownloadIcon size={16} />}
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
        <ChoiceFilter label="Status" data={AUDIT_STATUSES} {...bind('status')} />
        <Button variant="default" onClick={more.toggle} aria-expanded={showsMore}>
          {showsMore ? 'Fewer filters' : 'More filters'}
        </Button>
        {Object.keys(filter).length > 0 && (
          <Button component={Link} to="/audit" variant="default">
            Clear
          </Button>
        )}
      </Group>
      {showsMore && (
        <Group gap="sm" mt={-8}>
          <ChoiceFilter
            label="Environment"
            searchable
            data={[{ value: CHANGES, label: 'operators’ changes' }, ...environments]}
            {...bind('environment')}
          />
          <TextFilter label="Action" placeholder="Any" {...bind('action')} />
          <TextFilter label="Operator" placeholder="Any" {...bind('operator')} />
          <TextFilter label="Job" placeholder="Any" {...bind('job')} />
          <TextFilter label="From" {...bindTime('since')} />
          <TextFilter label="Until" {...bindTime('until')} />
        </Group>
      )}
      <AuditTable filter={filter} follow={follow} />
    </Page>
  );
}
