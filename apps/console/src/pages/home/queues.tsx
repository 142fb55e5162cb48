import { Alert, Badge, Group, Stack, Text } from '@mantine/core';
import type { Overview } from '@world/admin-api';
import { Section } from '../../components/section';
import { formatCount, plural } from '../../format/numbers';

export function Queues({ mode, queues, queue_problem }: Overview) {
  const untaken = queues.filter(({ has_worker }) => !has_worker).length;
  const waiting = queues.reduce((sum, queue) => sum + queue.waiting, 0);
  const isHealthy = !queue_problem && untaken === 0;
  const notable = queues.filter((queue) => !queue.has_worker || queue.waiting > 0);
  const workers =
    mode === 'embedded'
      ? 'The gateway runs its jobs itself.'
      : untaken > 0
        ? `No worker takes ${plural(untaken, 'queue')}.`
        : `All ${queues.length} queues have a worker.`;
  return (
    <Section
      title="Workers and queues"
      action={<Badge color={isHealthy ? 'green' : 'red'}>{isHealthy ? 'healthy' : 'needs attention'}</Badge>}
    >
      {queue_problem ? (
        <Alert color="red">{queue_problem}</Alert>
      ) : (
        <Stack gap="sm">
          <Text size="sm">
            {workers} {waiting === 0 ? 'No job is queued.' : `Queued: ${plural(waiting, 'job')}.`}
          </Text>
          <Group gap={6} display={notable.length === 0 ? 'none' : undefined}>
            {notable.map(({ name, waiting, has_worker }) => (
              <Badge key={name} variant="dot" fw={500} color={has_worker ? 'yellow' : 'red'}>
                {name}
                {waiting > 0 && ` · ${formatCount(waiting)}`}
                {!has_worker && ' · no worker'}
              </Badge>
            ))}
          </Group>
        </Stack>
      )}
    </Section>
  );
}
