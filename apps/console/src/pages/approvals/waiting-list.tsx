import { Badge, Text } from '@mantine/core';
import { CircleCheckIcon } from 'lucide-react';
import type { Approval, Page, Question } from '@world/admin-api';
import { path } from '../../api/request';
import { useResource } from '../../api/use-resource';
import { Empty } from '../../components/empty';
import { ListRow } from '../../components/list-row';
import { QueryView } from '../../components/query-view';
import { agentLabel } from '../../format/names';

const MOST_LISTED = 100;

/** Approvals and questions as one list, oldest first. */
export function useWaiting(limit = MOST_LISTED) {
  const approvals = useResource<Page<Approval>>('/approvals', { params: { limit } });
  const questions = useResource<Page<Question>>('/questions', { params: { limit } });
  const all = [
    ...(approvals.data?.data ?? []).map((row) => ({ ...row, kind: 'approval', text: row.command })),
    ...(questions.data?.data ?? []).map((row) => ({ ...row, kind: 'question' })),
  ]
    .map((row) => ({ ...row, to: path`/${row.kind}s/${row.id}` }))
    .toSorted((a, b) => a.created_at.localeCompare(b.created_at));
  return {
    query: approvals.isSuccess ? questions : approvals,
    rows: all.slice(0, limit),
    hasMore: all.length > limit || approvals.data?.has_more || questions.data?.has_more,
  };
}

export function WaitingList({ limit }: { limit?: number }) {
  const { query, rows, hasMore } = useWaiting(limit);
  return (
    <QueryView<unknown> query={query}>
      {() => (
        <>
          {rows.length === 0 && <Empty icon={CircleCheckIcon} title="Nothing waits for a person" />}
          {rows.map(({ to, kind, key, agent, created_at, text }) => (
            <ListRow
              key={to}
              to={to}
              badge={<Badge color={kind === 'approval' ? 'yellow' : 'blue'}>{kind}</Badge>}
              agent={agentLabel(key, agent)}
              at={created_at}
              text={text}
              code={kind === 'approval'}
            />
          ))}
          {hasMore && (
            <Text className="row" size="xs" c="dimmed">
              These are the oldest {rows.length}. The next ones appear as you decide them.
            </Text>
          )}
        </>
      )}
    </QueryView>
  );
}
