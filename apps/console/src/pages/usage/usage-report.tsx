import { Group, SimpleGrid } from '@mantine/core';
import { ChartColumnIcon } from 'lucide-react';
import type { UsageGroup, UsageSummary } from '@world/admin-api';
import { lazy, type ReactNode, Suspense } from 'react';
import type { Params } from '../../api/request';
import { useFilters } from '../../api/use-paged';
import { useResource } from '../../api/use-resource';
import { Empty } from '../../components/empty';
import { ChoiceFilter } from '../../components/filters';
import { Loading, QueryView } from '../../components/query-view';
import { Section } from '../../components/section';
import { Stat } from '../../components/stat';
import { useNow } from '../../components/time';
import { formatCount, formatUsd, tokensOf } from '../../format/numbers';
import { daysAgo } from '../../format/time';
import { type Metric, METRICS, POLL_MS } from './metrics';
import { Ranking } from './ranking';

// The chart library is a third of the console's code.
const DailyChart = lazy(() => import('./daily-chart'));

const SPANS = [7, 30, 90, 365];
const USUAL_SPAN = 30;

interface Props {
  filter: Params;
  groups: UsageGroup[];
  /** More filters. */
  children?: ReactNode;
}

export function UsageReport({ filter, groups, children }: Props) {
  const [view, setView] = useFilters('days', 'metric');
  const span = SPANS.find((days) => String(days) === view.days) ?? USUAL_SPAN;
  const metric: Metric = view.metric === 'usd' ? 'usd' : 'tokens';
  const now = useNow(60_000);
  const days = Array.from({ length: span }, (_, index) => daysAgo(span - 1 - index, now).slice(0, 10));
  const params = { ...filter, since: days[0] };
  const daily = useResource<UsageSummary>('/usage/summary', {
    params: { ...params, by: 'day' },
    every: POLL_MS,
  });
  const choice = { clearable: false, allowDeselect: false };
  return (
    <>
      <Group gap="sm">
        <ChoiceFilter
          label="Show"
          {...choice}
          data={Object.entries(METRICS).map(([value, { label }]) => ({ value, label }))}
          value={metric}
          onChange={(metric) => setView({ metric })}
        />
        <ChoiceFilter
          label="Period"
          {...choice}
          data={SPANS.map((count) => ({ value: String(count), label: `Last ${count} days` }))}
          value={String(span)}
          onChange={(days) => setView({ days })}
        />
        {children}
      </Group>
      <QueryView query={daily}>
        {({ data, total }) =>
          total.calls === 0 ? (
            <Empty
              icon={ChartColumnIcon}
              title="No model was called in this period"
              text="Hosted runs and commands such as exo query are counted here."
            />
          ) : (
            <>
              <SimpleGrid cols={{ base: 1, xs: 3 }} spacing={{ base: 'sm', sm: 'lg' }}>
                <Stat
                  label="Money"
                  value={formatUsd(total.priced_usd)}
                  detail={
                    total.usd === null
                      ? 'Some models have no price in WORLD_PRICES'
                      : 'At the prices in WORLD_PRICES'
                  }
                />
                <Stat
                  label="Tokens"
                  value={formatCount(tokensOf(total))}
                  detail={`${formatCount(total.input_tokens)} in, ${formatCount(total.output_tokens)} out`}
                />
                <Stat
                  label="Calls"
                  value={formatCount(total.calls)}
                  detail={`${formatCount(Math.round(tokensOf(total) / total.calls))} tokens each, on average`}
                />
              </SimpleGrid>
              <Section title={`${METRICS[metric].label} by day`}>
                <Suspense fallback={<Loading />}>
                  <DailyChart days={days} rows={data} metric={metric} />
                </Suspense>
              </Section>
              <SimpleGrid cols={{ base: 1, md: groups.length }} spacing="lg">
                {groups.map((group) => (
                  <Ranking key={group} group={group} params={params} metric={metric} />
                ))}
              </SimpleGrid>
            </>
          )
        }
      </QueryView>
    </>
  );
}
