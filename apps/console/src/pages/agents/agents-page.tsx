import { Anchor, Group, Text } from '@mantine/core';
import { BotIcon } from 'lucide-react';
import type { Agent } from '@world/admin-api';
import { Link } from 'react-router';
import { path } from '../../api/request';
import { bindFilter, useFilters, usePaged } from '../../api/use-paged';
import { Excerpt } from '../../components/agent-text';
import { PagedTable } from '../../components/data-table';
import { Empty } from '../../components/empty';
import { ChoiceFilter, KeyFilter, SearchFilter } from '../../components/filters';
import { KeyLink } from '../../components/links';
import { Page } from '../../components/page';
import { RelativeTime } from '../../components/time';
import { describeSchedule } from '../../format/names';
import { AgentBadges, nameOf } from './agent-badges';
import { NewAgentButton } from './agent-dialog';

const KINDS = [
  { value: 'true', label: 'Hosted' },
  { value: 'false', label: 'External' },
];

export function AgentsPage() {
  const [filter, setFilter] = useFilters('search', 'key', 'hosted');
  const bind = bindFilter([filter, setFilter]);
  const list = usePaged<Agent>('/agents', { params: filter, idOf: ({ id }) => id });
  return (
    <Page
      title="Agents"
      description="Hosted agents run here. External ones run elsewhere, and send their commands with a key."
      actions={<NewAgentButton />}
    >
      <Group gap="sm">
        <SearchFilter label="Name" {...bind('search')} />
        <KeyFilter {...bind('key')} />
        <ChoiceFilter label="Kind" data={KINDS} {...bind('hosted')} />
      </Group>
      <PagedTable
        list={list}
        empty={
          Object.keys(filter).length > 0 ? (
            <Empty icon={BotIcon} title="No agent matches" />
          ) : (
            <Empty
              icon={BotIcon}
              title="No agents yet"
              text="Host one here, or send a command with an agent key."
            />
          )
        }
        columns={[
          {
            title: 'Agent',
            cell: (agent) => (
              <Anchor component={Link} to={path`/agents/${agent.id}`} c="inherit" fw={550}>
                <Excerpt>{nameOf(agent)}</Excerpt>
              </Anchor>
            ),
          },
          { title: 'Key', cell: ({ key }) => <KeyLink name={key} /> },
          { title: 'Kind', cell: (agent) => <AgentBadges agent={agent} /> },
          {
            title: 'Schedule',
            cell: ({ schedule }) =>
              schedule && (
                <Text inherit c="dimmed">
                  {describeSchedule(schedule)}
                </Text>
              ),
          },
          {
            title: 'Next run',
            narrow: true,
            cell: ({ next_run_at }) => next_run_at && <RelativeTime at={next_run_at} />,
          },
        ]}
      />
    </Page>
  );
}
