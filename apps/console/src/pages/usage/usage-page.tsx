import { useFilters } from '../../api/use-paged';
import { KeyFilter, TextFilter } from '../../components/filters';
import { Page } from '../../components/page';
import { UsageReport } from './usage-report';

export function UsagePage() {
  const [filter, setFilter] = useFilters('key', 'agent', 'model');
  return (
    <Page title="Usage" description="What the calls to models have cost. Days are counted in UTC.">
      <UsageReport filter={filter} groups={['key', 'agent', 'model']}>
        <KeyFilter value={filter.key} onChange={(key) => setFilter({ key })} />
        <TextFilter
          label="Agent"
          placeholder="Any"
          value={filter.agent}
          onChange={(agent) => setFilter({ agent })}
        />
        <TextFilter
          label="Model"
          placeholder="Any"
          value={filter.model}
          onChange={(model) => setFilter({ model })}
        />
      </UsageReport>
    </Page>
  );
}
