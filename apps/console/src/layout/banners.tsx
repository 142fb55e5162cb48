import { Alert, Badge, Box, Group } from '@mantine/core';
import { PauseIcon, TriangleAlertIcon, UnplugIcon } from 'lucide-react';
import type { Overview } from '@world/admin-api';
import { useOverview } from '../api/use-resource';
import { ResumeButton } from '../components/pause-buttons';
import { useLastingError } from '../components/query-view';
import { formatTime } from '../format/time';

export function ConnectionState() {
  const overview = useOverview();
  const isError = useLastingError(overview) !== null;
  if (overview.isPending && !isError) return null;
  return (
    <Badge variant="dot" color={isError ? 'red' : 'green'} bd={0} bg="none">
      {isError ? 'Offline' : 'Live'}
    </Badge>
  );
}

/** A team may leave some queues without a worker on purpose, so only the home page tells of those. */
function whyNothingRuns({ queue_problem, queues }: Overview): string | null {
  const hasNoWorker = queues.length > 0 && !queues.some(({ has_worker }) => has_worker);
  return queue_problem ?? (hasNoWorker ? 'No worker is running.' : null);
}

/** What an operator must know on every page. */
export function Banners() {
  const overview = useOverview();
  const { data, dataUpdatedAt } = overview;
  const error = useLastingError(overview);
  const problem = data && !error && whyNothingRuns(data);
  return (
    <Box
      pos="sticky"
      top="var(--app-shell-header-height)"
      bg="var(--mantine-color-body)"
      style={{ zIndex: 50 }}
    >
      {error && (
        <Alert color="red" radius={0} py="xs" icon={<UnplugIcon size={20} />}>
          <b>{error.status ? error.message : 'The connection is lost.'}</b>{' '}
          {data && `What you see is from ${formatTime(dataUpdatedAt)}. `}The console keeps trying.
        </Alert>
      )}
      {problem && (
        <Alert color="red" radius={0} py="xs" icon={<TriangleAlertIcon size={20} />}>
          <b>No job can run.</b> {problem}
        </Alert>
      )}
      {data?.paused && (
        <Alert color="yellow" radius={0} py="xs" icon={<PauseIcon size={20} />} role="status">
          <Group justify="space-between" gap="xs">
            <span>
              <b>Everything is paused.</b> Agents can only run{' '}
              {data.hard ? 'reads that cost nothing' : 'reads'}.
            </span>
            <ResumeButton size="compact-xs" />
          </Group>
        </Alert>
      )}
    </Box>
  );
}
