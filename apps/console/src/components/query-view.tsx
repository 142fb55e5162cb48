import { Alert, Button, Skeleton, Stack } from '@mantine/core';
import { TriangleAlertIcon } from 'lucide-react';
import type { UseQueryResult } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { ApiError } from '../api/request';

export function Loading() {
  return (
    <Stack p="md" gap="sm" role="status" aria-label="Loading">
      {['45%', '90%', '70%'].map((width) => (
        <Skeleton key={width} height={14} width={width} />
      ))}
    </Stack>
  );
}

/** An error that stays while the next poll is under way, for which the query itself goes back to loading. */
export function useLastingError({ error, isSuccess, errorUpdateCount }: UseQueryResult): ApiError | null {
  const [last, setLast] = useState(error);
  if (error && error !== last) setLast(error);
  return error ?? (isSuccess || errorUpdateCount === 0 ? null : last);
}

interface Props<Data> {
  query: UseQueryResult<Data>;
  children: (data: Data) => ReactNode;
}

/** A query's loading and error states. What has loaded stays through an outage, which the banner reports. */
export function QueryView<Data>({ query, children }: Props<Data>) {
  const error = useLastingError(query);
  const isGone = error?.status === 404;
  const hasData = query.data !== undefined && !isGone && !(error && query.isPlaceholderData);
  return (
    <>
      {error && (!hasData || error.status !== undefined) && (
        <Alert
          color="red"
          icon={<TriangleAlertIcon size={20} />}
          title={isGone ? 'Not found' : 'This could not be loaded'}
          m="xs"
        >
          <Stack align="flex-start" gap="xs">
            {error.message}
            <Button variant="default" size="xs" onClick={() => void query.refetch()}>
              Try again
            </Button>
          </Stack>
        </Alert>
      )}
      {hasData ? children(query.data as Data) : !error && <Loading />}
    </>
  );
}
