import { Anchor, Button, Group, Stack, Text } from '@mantine/core';
import { ArrowRightIcon, HistoryIcon } from 'lucide-react';
import type {
  ApprovalInFull,
  AuditEntry,
  Background,
  Page,
  QuestionInFull,
  RunInFull,
} from '@world/admin-api';
import type { ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import { path } from '../../api/request';
import { useResource } from '../../api/use-resource';
import { Excerpt, Prose } from '../../components/agent-text';
import { Empty } from '../../components/empty';
import { Facts } from '../../components/facts';
import { AgentLink } from '../../components/links';
import { QueryView, useLastingError } from '../../components/query-view';
import { Section } from '../../components/section';
import { StatusBadge } from '../../components/status-badge';
import { RelativeTime, Time } from '../../components/time';
import { useHasRole } from '../../session/identity';
import { AuditFacts } from '../audit/audit-facts';
import { RunSteps } from '../runs/run-steps';
import { useWaiting } from './waiting-list';

interface Props<Item> {
  kind: 'approvals' | 'questions';
  title: string;
  children: (item: Item) => ReactNode;
}

/** What an approval and a question share: who asks, what led to it, and what became of it. */
export function WaitingDetail<Item extends ApprovalInFull | QuestionInFull>({
  kind,
  title,
  children,
}: Props<Item>) {
  const id = useParams().id!;
  const query = useResource<Item>(path`/${kind}/${id}`);
  const mayDecide = useHasRole('approver');
  if (useLastingError(query)?.status === 404) return <Outcome id={id} />;
  return (
    <QueryView query={query}>
      {(item) => (
        <Stack gap="lg">
          <Section title={title}>
            <Stack>
              <Facts
                cols={{ base: 2, xs: 3 }}
                facts={{
                  Agent: <AgentLink of={item} />,
                  Asked: <RelativeTime at={item.created_at} />,
                  Expires: <RelativeTime at={item.expires_at} />,
                }}
              />
              {children(item)}
              {!mayDecide && (
                <Text size="sm" c="dimmed">
                  Only an approver or an admin can decide this.
                </Text>
              )}
            </Stack>
          </Section>
          {item.run_id ? <RunBackground id={item.run_id} /> : <EarlierCommands earlier={item.earlier} />}
        </Stack>
      )}
    </QueryView>
  );
}

function RunBackground({ id }: { id: string }) {
  const run = useResource<RunInFull>(path`/runs/${id}`);
  return (
    <Section
      title="What led to it"
      action={
        <Anchor component={Link} to={path`/runs/${id}`}>
          Open the run
        </Anchor>
      }
    >
      <QueryView query={run}>
        {(data) => (
          <Stack gap="lg">
            <Facts facts={{ Task: <Prose>{data.task}</Prose> }} />
            <RunSteps run={data} />
          </Stack>
        )}
      </QueryView>
    </Section>
  );
}

function EarlierCommands({ earlier }: Pick<Background, 'earlier'>) {
  return (
    <Section title="What led to it" flush>
      {earlier.length === 0 && <Empty icon={HistoryIcon} title="The agent ran no command before this" />}
      {earlier.map(({ id, ran, status, at }) => (
        <Group key={id} className="row" display="flex" wrap="nowrap" gap="sm">
          <StatusBadge status={status} />
          <Excerpt code flex={1}>
            {ran}
          </Excerpt>
          <Text size="xs" c="dimmed">
            <Time at={at} />
          </Text>
        </Group>
      ))}
    </Section>
  );
}

/** The page stays on a decided item, so that a second click can never decide the next one. */
function Outcome({ id }: { id: string }) {
  const audit = useResource<Page<AuditEntry>>('/audit', {
    params: { job: id, kind: 'commands', limit: 1 },
    every: (page) => !page?.data.length && 1000,
  });
  const next = useWaiting().rows.find((row) => row.id !== id);
  return (
    <Section
      title="This no longer waits"
      action={
        next && (
          <Button component={Link} to={next.to} size="xs" rightSection={<ArrowRightIcon size={14} />}>
            Next
          </Button>
        )
      }
    >
      <QueryView query={audit}>
        {({ data: [entry] }) =>
          entry ? (
            <AuditFacts entry={entry} />
          ) : (
            <Text size="sm">
              The audit has no outcome for it. If it was approved, that appears here when it ends.
            </Text>
          )
        }
      </QueryView>
    </Section>
  );
}
