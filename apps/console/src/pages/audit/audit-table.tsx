import { Anchor, Drawer, Text } from '@mantine/core';
import { HistoryIcon } from 'lucide-react';
import type { AuditEntry, Page } from '@world/admin-api';
import { Link, useLocation, useSearchParams } from 'react-router';
import type { Params } from '../../api/request';
import { usePaged, withChanges } from '../../api/use-paged';
import { useResource } from '../../api/use-resource';
import { Excerpt } from '../../components/agent-text';
import { PagedTable } from '../../components/data-table';
import { Empty } from '../../components/empty';
import { QueryView } from '../../components/query-view';
import { StatusBadge } from '../../components/status-badge';
import { Time } from '../../components/time';
import { agentLabel } from '../../format/names';
import { AuditFacts, CHANGES } from './audit-facts';

interface Props {
  filter: Params;
  follow?: boolean;
  ofOneAgent?: boolean;
}

export function AuditTable({ filter, follow = true, ofOneAgent }: Props) {
  const [search, setSearch] = useSearchParams();
  const state: unknown = useLocation().state;
  const entry = search.get('entry');
  const list = usePaged<AuditEntry>('/audit', {
    params: { ...filter, kind: ofOneAgent ? 'commands' : 'all' },
    idOf: ({ id }) => id,
    cursorField: 'before',
    every: follow ? undefined : false,
  });
  const isFiltered = !ofOneAgent && Object.keys(filter).length > 0;
  return (
    <>
      <PagedTable
        list={list}
        empty={<Empty icon={HistoryIcon} title={isFiltered ? 'Nothing matches' : 'No commands yet'} />}
        columns={[
          {
            title: 'Command',
            cell: ({ id, ran, typed, environment }) => (
              <Anchor
                component={Link}
                to={`?${withChanges(search, { entry: String(id) })}`}
                state={state}
                preventScrollReset
                c="inherit"
              >
                <Excerpt code={environment !== CHANGES}>{ran || typed}</Excerpt>
              </Anchor>
            ),
          },
          { title: 'Status', narrow: true, cell: ({ status }) => <StatusBadge status={status} /> },
          !ofOneAgent && {
            title: 'Agent',
            name: true,
            cell: ({ key, agent }) => key && <Excerpt>{agentLabel(key, agent)}</Excerpt>,
          },
          { title: 'Operator', narrow: true, cell: ({ operator }) => operator },
          {
            title: 'Ended',
            narrow: true,
            cell: ({ at }) => (
              <Text inherit c="dimmed">
                <Time at={at} />
              </Text>
            ),
          },
        ]}
      />
      <Drawer
        opened={entry !== null}
        position="right"
        size="lg"
        title={`Audit row ${entry ?? ''}`}
        onClose={() =>
          setSearch(withChanges(search, { entry: undefined }), { state, preventScrollReset: true })
        }
      >
        {entry !== null && <Entry key={entry} id={Number(entry)} />}
      </Drawer>
    </>
  );
}

/** Loaded by itself, since its row may leave a list that is being followed. */
function Entry({ id }: { id: number }) {
  const query = useResource<Page<AuditEntry>>('/audit', {
    params: { kind: 'all', before: id + 1, limit: 1 },
    every: false,
  });
  return (
    <QueryView query={query}>
      {({ data: [entry] }) =>
        entry?.id === id ? (
          <AuditFacts entry={entry} />
        ) : (
          <Empty icon={HistoryIcon} title="The audit has no such row" />
        )
      }
    </QueryView>
  );
}
