import { Alert, Button, Grid, Group, Loader, Stack, Text } from '@mantine/core';
import { SquareIcon } from 'lucide-react';
import type { RunInFull } from '@world/admin-api';
import { Link, useParams } from 'react-router';
import { path, request } from '../../api/request';
import { useResource } from '../../api/use-resource';
import { Prose, Screen } from '../../components/agent-text';
import { ConfirmDialog } from '../../components/confirm-dialog';
import { DialogButton } from '../../components/dialog-button';
import { Facts } from '../../components/facts';
import { AgentLink } from '../../components/links';
import { Page } from '../../components/page';
import { QueryView } from '../../components/query-view';
import { Section } from '../../components/section';
import { StatusBadge } from '../../components/status-badge';
import { Time } from '../../components/time';
import { formatCount, formatUsd } from '../../format/numbers';
import { formatDuration } from '../../format/time';
import { RunSteps } from './run-steps';

/** Each reply has all of the steps, and a run may wait days for a person. */
function pollMsOf(run?: RunInFull): number | false {
  if (run?.ended_at) return false;
  return run?.status === 'paused' || (run?.waiting_for && run.waiting_for.kind !== 'job') ? 3000 : 1000;
}

export function RunPage() {
  const url = path`/runs/${useParams().id!}`;
  const query = useResource<RunInFull>(url, { every: pollMsOf });
  return (
    <Page
      title="Run"
      back={{ to: '/runs', label: 'Runs' }}
      badges={<span role="status">{query.data && <StatusBadge status={query.data.status} />}</span>}
      actions={query.data?.ended_at === null && <CancelButton url={url} />}
    >
      <QueryView query={query}>
        {(run) => (
          <Grid gap="lg">
            <Grid.Col span={{ base: 12, md: 8.5 }} miw={0}>
              <Stack gap="lg">
                <Section title="Task">
                  <Prose>{run.task}</Prose>
                </Section>
                <Section title="Steps">
                  <Stack>
                    <RunSteps run={run} />
                    <CurrentState run={run} />
                  </Stack>
                </Section>
              </Stack>
            </Grid.Col>
            <Grid.Col span={{ base: 12, md: 3.5 }}>
              <Section title="Details">
                <Details run={run} />
              </Section>
            </Grid.Col>
          </Grid>
        )}
      </QueryView>
    </Page>
  );
}

function Details({ run }: { run: RunInFull }) {
  const { usage, created_at, ended_at } = run;
  return (
    <Facts
      facts={{
        Agent: <AgentLink of={run} />,
        'Started by': run.operator ?? `A ${run.origin}`,
        Started: <Time at={created_at} />,
        Took: ended_at && formatDuration(Date.parse(ended_at) - Date.parse(created_at)),
        Model: run.model,
        Tokens: `${formatCount(usage.input_tokens)} in, ${formatCount(usage.output_tokens)} out`,
        Cost: usage.usd === null ? 'Its model has no price' : formatUsd(usage.usd),
        Instructions: run.instructions && <Prose>{run.instructions}</Prose>,
      }}
    />
  );
}

function CurrentState({ run: { status, detail, reason, waiting_for } }: { run: RunInFull }) {
  if (status === 'completed') return null;
  if (status === 'stopped') {
    return (
      <Alert color="red" title={`Stopped: ${reason}`}>
        {detail}
      </Alert>
    );
  }
  if (status === 'cancelled') return <Alert color="gray">The run was cancelled.</Alert>;
  if (status === 'paused') {
    return <Alert color="yellow">It goes on when its agent and its key are no longer paused.</Alert>;
  }
  if (waiting_for && waiting_for.kind !== 'job') {
    const page = waiting_for.kind === 'approval' ? 'approvals' : 'questions';
    return (
      <Alert color="yellow" role="status">
        <Group justify="space-between" gap="xs">
          It waits for an {waiting_for.kind}.
          <Button component={Link} to={path`/${page}/${waiting_for.job}`} size="xs" variant="default">
            Open it
          </Button>
        </Group>
      </Alert>
    );
  }
  return (
    <>
      {waiting_for?.output && <Screen>{waiting_for.output}</Screen>}
      <Group gap="xs">
        <Loader size="xs" />
        <Text size="sm" c="dimmed">
          {status === 'queued'
            ? 'Waiting for a worker…'
            : waiting_for
              ? 'The command is running…'
              : 'Working…'}
        </Text>
      </Group>
    </>
  );
}

function CancelButton({ url }: { url: string }) {
  return (
    <DialogButton label="Cancel the run" icon={SquareIcon}>
      {(close) => (
        <ConfirmDialog
          title="Cancel this run?"
          action="Cancel the run"
          send={() => request('post', `${url}/cancel`)}
          done="Cancelled."
          onClose={close}
        >
          Its current command is stopped, and the run cannot be resumed. What it has already done stays done.
        </ConfirmDialog>
      )}
    </DialogButton>
  );
}
