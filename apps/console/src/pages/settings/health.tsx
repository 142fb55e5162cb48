import { Button, Code, Paper, Text } from '@mantine/core';
import { ExternalLinkIcon, LockIcon, StethoscopeIcon } from 'lucide-react';
import { useQuery } from '@tanstack/react-query';
import type { DoctorCheck } from '@world/admin-api';
import { request } from '../../api/request';
import { useOverview } from '../../api/use-resource';
import { DataTable } from '../../components/data-table';
import { Empty } from '../../components/empty';
import { QueryView } from '../../components/query-view';
import { StatusBadge } from '../../components/status-badge';
import { useHasRole } from '../../session/identity';
import { Intro } from './intro';

export function Health() {
  const isAdmin = useHasRole('admin');
  const mode = useOverview().data?.mode;
  // The checks call vendors, so they run when the tab is first opened and then only when asked.
  const checks = useQuery({
    queryKey: ['doctor'],
    queryFn: () => request<{ data: DoctorCheck[] }>('post', '/doctor', undefined, { timeout: 0 }),
    enabled: isAdmin,
    staleTime: Infinity,
  });
  return (
    <>
      <Intro
        text={
          <>
            What is set up, as <Code>world doctor</Code> sees it.
            {mode === 'embedded' &&
              ' Bull Board shows the queues in Redis, and this gateway runs without one.'}
          </>
        }
      >
        {mode === 'redis' && (
          <Button
            component="a"
            href="/admin/queues"
            target="_blank"
            variant="default"
            rightSection={<ExternalLinkIcon size={16} />}
          >
            Bull Board
          </Button>
        )}
        {isAdmin && (
          <Button
            variant="default"
            leftSection={<StethoscopeIcon size={16} />}
            loading={checks.isFetching}
            onClick={() => void checks.refetch()}
          >
            Check again
          </Button>
        )}
      </Intro>
      <Paper>
        {isAdmin ? (
          <QueryView query={checks}>
            {({ data }) => (
              <DataTable
                rows={data}
                idOf={({ subject, detail }) => subject + detail}
                empty={<Empty icon={StethoscopeIcon} title="There is nothing to check" />}
                columns={[
                  {
                    title: 'Check',
                    narrow: true,
                    cell: ({ subject }) => (
                      <Text inherit fw={550}>
                        {subject}
                      </Text>
                    ),
                  },
                  { title: 'State', narrow: true, cell: ({ state }) => <StatusBadge status={state} /> },
                  { title: 'Detail', cell: ({ detail }) => detail },
                ]}
              />
            )}
          </QueryView>
        ) : (
          <Empty
            icon={LockIcon}
            title="Only an admin can run the checks"
            text="They call the vendors that are set up."
          />
        )}
      </Paper>
    </>
  );
}
