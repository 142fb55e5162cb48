import { CircleCheckIcon, MoonIcon } from 'lucide-react';
import type { AuditEntry, Page, Run } from '@world/admin-api';
import { path, withQuery } from '../../api/request';
import { useResource } from '../../api/use-resource';
import { Empty } from '../../components/empty';
import { ListRow } from '../../components/list-row';
import { QueryView } from '../../components/query-view';
import { StatusBadge } from '../../components/status-badge';
import { useNow } from '../../components/time';
import { agentLabel, titleOfRun } from '../../format/names';
import { daysAgo } from '../../format/time';
import { ACTIVE_STATUSES } from '../runs/runs-table';

export function ActiveRuns({ limit }: { limit: number }) {
  const runs = useResource<Page<Run>>('/runs', { params: { status: ACTIVE_STATUSES, limit } });
  return (
    <QueryView query={runs}>
      {({ data }) =>
        data.length === 0 ? (
          <Empty icon={MoonIcon} title="No hosted run is under way" />
        ) : (
          data.map((run) => <ListRow key={run.id} {...rowOfRun(run)} />)
        )
      }
    </QueryView>
  );
}

/** Of the last day. An unknown outcome comes first, since only a person can find out what happened. */
export function Failures({ limit }: { limit: number }) {
  const since = daysAgo(1, useNow(60_000));
  const unknown = useResource<Page<AuditEntry>>('/audit', {
    params: { status: 'unknown', kind: 'commands', since, limit },
  });
  const errors = useResource<Page<AuditEntry>>('/audit', {
    params: { status: 'error', kind: 'commands', since, limit },
  });
  const stopped = useResource<Page<Run>>('/runs', { params: { status: 'stopped', limit } });
  const others = [...(stopped.data?.data.map(rowOfRun) ?? []), ...(errors.data?.data.map(rowOfCommand) ?? [])]
    .filter(({ at }) => at >= since)
    .toSorted((a, b) => b.at.localeCompare(a.at));
  const rows = [...(unknown.data?.data.map(rowOfCommand) ?? []), ...others].slice(0, limit);
  return (
    <QueryView<unknown> query={[unknown, errors].find(({ isSuccess }) => !isSuccess) ?? stopped}>
      {() =>
        rows.length === 0 ? (
          <Empty icon={CircleCheckIcon} title="Nothing has failed in the last 24 hours" />
        ) : (
          rows.map((row) => <ListRow key={row.to} {...row} />)
        )
      }
    </QueryView>
  );
}

const rowOfRun = ({ id, status, key, agent, origin, task, detail, created_at, ended_at }: Run) => ({
  to: path`/runs/${id}`,
  badge: <StatusBadge status={status} />,
  agent: agentLabel(key, agent),
  at: ended_at ?? created_at,
  text: detail ?? titleOfRun({ origin, task }),
});

const rowOfCommand = ({ id, status, key, agent, ran, at }: AuditEntry) => ({
  to: withQuery('/audit', { status, entry: id }),
  badge: <StatusBadge status={status} />,
  agent: agentLabel(key, agent),
  at,
  text: ran,
  code: true,
});
