import { Anchor, Group, Progress, Stack, Text } from '@mantine/core';
import type { UsageGroup, UsageSummary } from '@world/admin-api';
import { Link, useSearchParams } from 'react-router';
import type { Params } from '../../api/request';
import { withChanges } from '../../api/use-paged';
import { useResource } from '../../api/use-resource';
import { Excerpt } from '../../components/agent-text';
import { QueryView } from '../../components/query-view';
import { Section } from '../../components/section';
import { agentLabel } from '../../format/names';
import { type Metric, METRICS, POLL_MS } from './metrics';

const LIMIT = 10;

/** The keys, agents or models that used the most. Each name leads to its own usage. */
export function Ranking({ group, params, metric }: { group: UsageGroup; params: Params; metric: Metric }) {
  const [search] = useSearchParams();
  const query = useResource<UsageSummary>('/usage/summary', {
    params: { ...params, by: group, order: metric, limit: LIMIT },
    every: POLL_MS,
  });
  const { amountOf, format } = METRICS[metric];
  const scope = { key: params.key?.toString(), agent: params.agent?.toString() };
  return (
    <Section title={query.data?.has_more ? `Top ${LIMIT} ${group}s` : `By ${group}`}>
      <QueryView query={query}>
        {({ data, total }) => (
          <Stack gap="sm">
            {data.map((row) => {
              const label = row.key === undefined ? row.name : agentLabel(row.key, row.name);
              const filter = withChanges(search, { ...scope, key: row.key ?? scope.key, [group]: row.name });
              return (
                <div key={label}>
                  <Group justify="space-between" wrap="nowrap" mb={4}>
                    <Anchor component={Link} to={`/usage?${filter}`} c="inherit">
                      <Excerpt lineClamp={1}>{label}</Excerpt>
                    </Anchor>
                    <Text inherit c="dimmed" className="numeric">
                      {metric === 'usd' && row.usd === null && row.priced_usd === 0
                        ? 'no price'
                        : format(amountOf(row))}
                    </Text>
                  </Group>
                  <Progress
                    size="sm"
                    color="indigo.6"
                    value={Math.round((amountOf(row) / (amountOf(total) || 1)) * 100)}
                    aria-label={`Share of ${label}`}
                  />
                </div>
              );
            })}
          </Stack>
        )}
      </QueryView>
    </Section>
  );
}
