import { bindFilter, useFilters } from '../../api/use-paged';
import { KeyFilter, TextFilter } from '../../components/filters';
import { Page } from '../../components/page';
import { UsageReport } from './usage-report';

export function UsagePage() {
  const [filter, setFilter] = useFilters('key', 'agent', 'model');
  const bind = bindFilter([filter, setFilter]);
  return (
    <Page title="Usage" description="What the calls to models have cost. Days are counted in UTC.">
      <UsageReport filter={filter} groups={['key', 'agent', 'model']}>
        <KeyFilter {...bind('key')} />
        <TextFilter label="Agent" placeholder="Any" {...bind('agent')} />
        <TextFilter label="Model" placeholder="Any" {...bind('model')} />
      </UsageReport>
    </Page>
  );
}
