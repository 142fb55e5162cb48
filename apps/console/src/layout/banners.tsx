import { Alert, Badge, Box, Group } from '@mantine/core';
import { IconPlayerPause, IconPlugOff } from '@tabler/icons-react';
import { useOverview } from '../api/use-resource';
import { ResumeButton } from '../components/pause-buttons';
import { formatTime } from '../format/time';

export function ConnectionState() {
  const { isError, isPending } = useOverview();
  if (isPending) return null;
  return (
    <Badge variant="dot" color={isError ? 'red' : 'green'} bd={0} bg="none">
      {isError ? 'Offline' : 'Live'}
    </Badge>
  );
}

/** What an operator must know on every page. */
export function Banners() {
  const { data, error, dataUpdatedAt } = useOverview();
  return (
    <Box
      pos="sticky"
      top="var(--app-shell-header-height)"
      bg="var(--mantine-color-body)"
      style={{ zIndex: 50 }}
    >
      {error && (
        <Alert color="red" radius={0} py="xs" icon={<IconPlugOff />}>
          <b>{error.status ? error.message : 'The connection is lost.'}</b>{' '}
          {data && `What you see is from ${formatTime(dataUpdatedAt)}. `}The console keeps trying.
        </Alert>
      )}
      {data?.paused && (
        <Alert color="yellow" radius={0} py="xs" icon={<IconPlayerPause />} role="status">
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
