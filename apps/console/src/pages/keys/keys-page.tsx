import { Anchor, Badge, Group, Paper, Text } from '@mantine/core';
import { KeyRoundIcon, PlusIcon } from 'lucide-react';
import type { Key } from '@world/admin-api';
import { Link } from 'react-router';
import { path } from '../../api/request';
import { useFilters } from '../../api/use-paged';
import { useKeys } from '../../api/use-resource';
import { Allowances } from '../../components/allowances';
import { DataTable } from '../../components/data-table';
import { DialogButton } from '../../components/dialog-button';
import { Empty } from '../../components/empty';
import { SearchFilter } from '../../components/filters';
import { Page } from '../../components/page';
import { QueryView } from '../../components/query-view';
import { formatBytes } from '../../format/numbers';
import { KeyDialog } from './key-dialog';

const MOST_SHOWN = 100;

export function KeysPage() {
  const keys = useKeys();
  const [{ search }, setFilter] = useFilters('search');
  const matches =
    keys.data?.data.filter(({ name }) => name.toLowerCase().includes(search?.toLowerCase() ?? '')) ?? [];
  return (
    <Page
      title="Keys"
      description="Every agent works under a key, which says what it may run and spend."
      actions={
        <DialogButton label="New key" icon={PlusIcon} variant="filled">
          {(close) => <KeyDialog onClose={close} />}
        </DialogButton>
      }
    >
      <Group>
        <SearchFilter label="Name" value={search} onChange={(search) => setFilter({ search })} />
      </Group>
      <Paper>
        <QueryView query={keys}>
          {() => (
            <DataTable
              rows={matches.slice(0, MOST_SHOWN)}
              idOf={({ name }) => name}
              empty={<Empty icon={KeyRoundIcon} title="No key matches" />}
              columns={[
                {
                  title: 'Key',
                  name: true,
                  cell: (key) => (
                    <Group gap="xs">
                      <Anchor component={Link} to={path`/keys/${key.name}`} c="inherit" fw={550}>
                        {key.name}
                      </Anchor>
                      <PauseBadge of={key} />
                    </Group>
                  ),
                },
                {
                  title: 'Policy',
                  cell: (key) => (
                    <Text inherit c="dimmed" lineClamp={2}>
                      {describePolicy(key)}
                    </Text>
                  ),
                },
                {
                  title: 'Budgets',
                  cell: ({ allowances }) => allowances.length > 0 && <Allowances allowances={allowances} />,
                },
                {
                  title: 'Storage',
                  narrow: true,
                  cell: ({ storage_bytes }) => `${formatBytes(storage_bytes)} stored`,
                },
              ]}
            />
          )}
        </QueryView>
      </Paper>
      {matches.length > MOST_SHOWN && (
        <Text size="sm" c="dimmed">
          These are the first {MOST_SHOWN} of {matches.length}. Search to find the others.
        </Text>
      )}
    </Page>
  );
}

export function PauseBadge({ of: { paused, hard } }: { of: Key }) {
  return paused && <Badge color="yellow">{hard ? 'paused, paid reads too' : 'paused'}</Badge>;
}

function describePolicy({ allow, approve }: Key): string {
  const allowed = allow ? `May run ${allow.join(', ') || 'nothing'}.` : 'May run any command.';
  return approve.length > 0 ? `${allowed} Needs approval for ${approve.join(', ')}.` : allowed;
}
