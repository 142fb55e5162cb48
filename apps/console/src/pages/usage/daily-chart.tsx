import { BarChart } from '@mantine/charts';
import '@mantine/charts/styles.css';
import type { UsageSummary } from '@world/admin-api';
import { type Metric, METRICS } from './metrics';

const DAY = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric', timeZone: 'UTC' });

const SERIES = {
  tokens: [
    { name: 'input_tokens', label: 'In', color: 'indigo.6' },
    { name: 'output_tokens', label: 'Out', color: 'cyan.5' },
  ],
  usd: [{ name: 'priced_usd', label: 'Money', color: 'indigo.6' }],
};

interface Props {
  days: string[];
  rows: UsageSummary['data'];
  metric: Metric;
}

export default function DailyChart({ days, rows, metric }: Props) {
  const byDay = new Map(rows.map((row) => [row.name, row]));
  const data = days.map((day) => ({
    input_tokens: 0,
    output_tokens: 0,
    priced_usd: 0,
    ...byDay.get(day),
    day: DAY.format(new Date(day)),
  }));
  return (
    <BarChart
      h={260}
      type="stacked"
      data={data}
      dataKey="day"
      series={SERIES[metric]}
      valueFormatter={METRICS[metric].format}
      withLegend={metric === 'tokens'}
      tickLine="none"
      xAxisProps={{ minTickGap: 24 }}
      barChartProps={{ title: `${METRICS[metric].label} by day. The arrow keys move between days.` }}
    />
  );
}
