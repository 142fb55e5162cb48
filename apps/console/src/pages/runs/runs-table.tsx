import { Anchor, Text } from '@mantine/core';
import { PlayIcon } from 'lucide-react';
import type { Run } from '@world/admin-api';
import { Link } from 'react-router';
import { type Params, path } from '../../api/request';
import { usePaged } from '../../api/use-paged';
import { Excerpt } from '../../components/agent-text';
import { PagedTable } from '../../components/data-table';
import { Empty } from '../../components/empty';
import { AgentLink } from '../../components/links';
import { StatusBadge } from '../../components/status-badge';
import { RelativeTime } from '../../components/time';
import { titleOfRun } from '../../format/names';
import { formatUsage } from '../../format/numbers';

export const ACTIVE_STATUSES = 'queued,running,waiting,paused';

export function RunsTable({ filter, ofOneAgent }: { filter: Params; ofOneAgent?: boolean }) {
  const list = usePaged<Run>('/runs', { params: filter, idOf: ({ id }) => id });
  const isFiltered = !ofOneAgent && Object.keys(filter).length > 0;
  return (
    <PagedTable
      list={list}
      empty={
        <Empty
          icon={PlayIcon}
          title={isFiltered ? 'No run matches' : 'No runs yet'}
          text="A run starts when an agent is given a task, when its schedule fires, or when a hosted agent gets a message."
        />
      }
      columns={[
        {
          title: 'Task',
          cell: (run) => (
            <Anchor component={Link} to={path`/runs/${run.id}`} c="inherit" fw={500}>
              <Excerpt>{titleOfRun(run)}</Excerpt>
            </Anchor>
          ),
        },
        { title: 'Status', narrow: true, cell: ({ status }) => <StatusBadge status={status} /> },
        !ofOneAgent && { title: 'Agent', name: true, cell: (run) => <AgentLink of={run} /> },
        {
          title: 'Cost',
          narrow: true,
          cell: ({ usage }) => (
            <Text inherit c="dimmed">
              {formatUsage(usage)}
            </Text>
          ),
        },
        { title: 'Started', narrow: true, cell: ({ created_at }) => <RelativeTime at={created_at} /> },
      ]}
    />
  );
}
