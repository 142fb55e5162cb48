import { useInterval } from '@mantine/hooks';
import { useState } from 'react';
import { formatFullTime, formatRelative, formatTime } from '../format/time';

export function useNow(everyMs = 10_000): number {
  const [now, setNow] = useState(Date.now);
  useInterval(() => setNow(Date.now()), everyMs, { autoInvoke: true });
  return now;
}

export function Time({ at }: { at: string }) {
  return (
    <time dateTime={at} title={formatFullTime(at)}>
      {formatTime(at)}
    </time>
  );
}

export function RelativeTime({ at }: { at: string }) {
  return (
    <time dateTime={at} title={formatFullTime(at)}>
      {formatRelative(at, useNow(5000))}
    </time>
  );
}
