import { Badge } from '@mantine/core';
import type { CommandReport, Delivery, DoctorCheck, RunStatus } from '@world/admin-api';

type Status = RunStatus | CommandReport['status'] | Delivery['status'] | DoctorCheck['state'];

const COLORS: Record<Status, string> = {
  ok: 'green',
  completed: 'green',
  delivered: 'green',
  running: 'blue',
  waiting: 'yellow',
  pending: 'yellow',
  paused: 'yellow',
  warning: 'yellow',
  denied: 'orange',
  unknown: 'grape',
  error: 'red',
  stopped: 'red',
  failed: 'red',
  failing: 'red',
  queued: 'gray',
  cancelled: 'gray',
  skipped: 'gray',
  planned: 'gray',
  off: 'gray',
};

export function StatusBadge({ status }: { status: Status }) {
  return <Badge color={COLORS[status]}>{status}</Badge>;
}
