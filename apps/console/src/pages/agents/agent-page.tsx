import { Alert, Grid, Stack } from '@mantine/core';
import type { Agent } from '@world/admin-api';
import { Outlet, useOutletContext, useParams } from 'react-router';
import { path } from '../../api/request';
import { useResource } from '../../api/use-resource';
import { Prose } from '../../components/agent-text';
import { Allowances } from '../../components/allowances';
import { Facts } from '../../components/facts';
import { LinkTabs } from '../../components/link-tabs';
import { KeyLink } from '../../components/links';
import { Page } from '../../components/page';
import { QueryView } from '../../components/query-view';
import { Section } from '../../components/section';
import { RelativeTime } from '../../components/time';
import { describeSchedule } from '../../format/names';
import { AgentActions, AgentManagement, EditAgentButton } from './agent-actions';
import { AgentBadges, nameOf } from './agent-badges';
import { NextFirings } from './schedule-input';

const TABS = {
  Runs: '.',
  Commands: 'commands',
  Notes: 'notes',
  Files: 'files',
  Inbox: 'inbox',
  Cost: 'cost',
};

/** For the tabs of this page. */
export const useAgent = () => useOutletContext<Agent>();

export function AgentPage() {
  const query = useResource<Agent>(path`/agents/${useParams().id!}`);
  const found = query.error?.status === 404 ? undefined : query.data;
  return (
    <Page
      title={found ? nameOf(found) : 'Agent'}
      back={{ to: '/agents', label: 'Agents' }}
      badges={found && <AgentBadges agent={found} />}
      actions={found && <AgentActions agent={found} />}
    >
      <QueryView query={query}>
        {(agent) => (
          <Grid gap="lg">
            <Grid.Col span={{ base: 12, lg: 8.5 }} miw={0}>
              <Stack>
                <LinkTabs label="This agent" tabs={TABS} />
                <Outlet context={agent} />
              </Stack>
            </Grid.Col>
            <Grid.Col span={{ base: 12, lg: 3.5 }}>
              <Stack gap="lg">
                <Section title="Definition" action={<EditAgentButton agent={agent} />}>
                  <Definition agent={agent} />
                </Section>
                <AgentManagement agent={agent} />
              </Stack>
            </Grid.Col>
          </Grid>
        )}
      </QueryView>
    </Page>
  );
}

function Definition({ agent }: { agent: Agent }) {
  const { schedule, last_skipped: skipped, allowances } = agent;
  return (
    <Stack>
      <Facts
        facts={{
          Key: <KeyLink name={agent.key} />,
          Model: agent.hosted && (agent.model ?? 'The default'),
          Instructions: agent.instructions && <Prose lineClamp={8}>{agent.instructions}</Prose>,
          Schedule:
            agent.hosted && (schedule ? describeSchedule(schedule) : 'None. It runs on a task or a message.'),
          'Scheduled task': agent.task && <Prose lineClamp={8}>{agent.task}</Prose>,
          'Next firings': schedule && <NextFirings schedule={schedule} first={agent.next_run_at} />,
          'Spending caps': allowances.length > 0 && <Allowances allowances={allowances} />,
        }}
      />
      {skipped?.at && (
        <Alert color="yellow" role="note">
          A firing was skipped <RelativeTime at={skipped.at} />. {skipped.detail}
        </Alert>
      )}
    </Stack>
  );
}
