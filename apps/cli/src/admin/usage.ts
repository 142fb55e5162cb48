import type { CallUsage, UsageList } from '@world/admin-api';
import { connect } from '../connect';
import { printJson, printTable } from '../output/print';

export interface UsageOptions {
  key?: string;
  agent?: string;
  model?: string;
  /** In ISO form. Only its day counts. */
  since?: string;
  json?: boolean;
}

const HEADINGS = ['DAY', 'KEY', 'AGENT', 'MODEL', 'CALLS', 'INPUT', 'OUTPUT', 'USD'];

export async function usage({ json, since, ...filters }: UsageOptions): Promise<void> {
  const admin = connect('admin');
  const data: UsageList['data'] = [];
  let page: UsageList;
  do {
    const query = { ...filters, since: since?.slice(0, 10), after: data.at(-1)?.id, limit: 1000 };
    page = await admin.request<UsageList>('get', '/admin/usage', { query });
    data.push(...page.data);
  } while (page.has_more);

  if (json) return printJson({ data, total: page.total });
  const rows = data.map((row) => [row.day, row.key, row.agent || '-', row.model, ...cellsOf(row)]);
  printTable(HEADINGS, [...rows, ['Total', '', '', '', ...cellsOf(page.total)]]);
}

function cellsOf({ calls, input_tokens, output_tokens, usd }: CallUsage): string[] {
  return [...[calls, input_tokens, output_tokens].map(String), formatUsd(usd)];
}

/** A cost that is tiny must not look like none. */
export function formatUsd(usd: number | null): string {
  if (usd === null) return 'unknown';
  return usd > 0 && usd < 0.0001 ? '<0.0001' : usd.toFixed(4);
}
