import { Anchor, SimpleGrid, Stack } from '@mantine/core';
import type { Overview } from '@world/admin-api';
import { Link } from 'react-router';
import { useOverview } from '../../api/use-resource';
import { Page } from '../../components/page';
import { PauseButton } from '../../components/pause-buttons';
import { QueryView } from '../../components/query-view';
import { Section } from '../../components/section';
import { Stat } from '../../components/stat';
import { formatCount, formatUsd, plural, tokensOf } from '../../format/numbers';
import { WaitingList } from '../approvals/waiting-list';
import { ACTIVE_STATUSES } from '../runs/runs-table';
import { ActiveRuns, Failures } from './activity';
import { GettingStarted } from './getting-started';
import { Queues } from './queues';

const ROWS = 5;

export function HomePage() {
  const overview = useOverview();
  return (
    <Page title="Home" actions={overview.data?.paused === false && <PauseButton />}>
      <QueryView query={overview}>
        {(data) => (
          <>
            {!data.has_agents && <GettingStarted />}
            <Figures {...data} />
            <SimpleGrid cols={{ base: 1, md: 2 }} spacing="lg">
              <Stack gap="lg">
                <Section
                  title="Waiting for a person"
                  flush
                  action={<SeeAll to="/approvals" what="approvals" />}
                >
                  <WaitingList limit={ROWS} />
                </Section>
                <Section title="Under way" flush action={<SeeAll to="/runs" what="runs" />}>
                  <ActiveRuns limit={ROWS} />
                </Section>
              </Stack>
              <Stack gap="lg">
                <Queues {...data} />
                <Section
                  title="Failed or unknown"
                  flush
                  action={<SeeAll to="/audit?status=error" what="errors" />}
                >
                  <Failures limit={ROWS} />
                </Section>
              </Stack>
            </SimpleGrid>
          </>
        )}
      </QueryView>
    </Page>
  );
}

function Figures({ approvals, questions, runs, failures, today }: Overview) {
  const failed = failures.stopped_runs + failures.error + failures.unknown;
  const tokens = `${formatCount(tokensOf(today))} tokens`;
  return (
    <SimpleGrid cols={{ base: 2, md: 4 }} spacing={{ base: 'sm', sm: 'lg' }}>
      <Stat
        label="Waiting"
        to="/approvals"
        value={formatCount(approvals + questions)}
        color={approvals + questions > 0 && 'yellow'}
        detail={`${plural(approvals, 'approval')}, ${plural(questions, 'question')}`}
      />
      <Stat
        label="Runs under way"
        to={`/runs?status=${ACTIVE_STATUSES}`}
        value={formatCount(runs.running + runs.queued + runs.waiting + runs.paused)}
        detail={`${formatCount(runs.running)} running, ${formatCount(runs.queued + runs.waiting + runs.paused)} waiting`}
      />
      <Stat
        label="Failed in 24 hours"
        to={
          failures.unknown > 0
            ? '/audit?status=unknown'
            : failures.stopped_runs > 0
              ? '/runs?status=stopped'
              : '/audit?status=error'
        }
        value={formatCount(failed)}
        color={failed > 0 && 'red'}
        detail={`${plural(failures.stopped_runs, 'run')}, ${plural(failures.error, 'command')}, ${formatCount(failures.unknown)} unknown`}
      />
      <Stat
        label="Spent today (UTC)"
        to="/usage"
        value={formatUsd(today.priced_usd)}
        detail={today.usd === null ? `${tokens}, some with no price` : tokens}
      />
    </SimpleGrid>
  );
}

function SeeAll({ to, what }: { to: string; what: string }) {
  return (
    <Anchor component={Link} to={to}>
      All {what}
    </Anchor>
  );
}
