import type { CallUsage, UsageList } from '@world/admin-api';
import { printJson, printTable } from '../output/print';
import { fetchAllPages } from './all-pages';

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
  const filter = { ...filters, since: since?.slice(0, 10) };
  const { data, total } = await fetchAllPages<UsageList>('/admin/usage', ({ id }) => id, filter);
  if (json) return printJson({ data, total });
  const rows = data.map((row) => [row.day, row.key, row.agent || '-', row.model, ...cellsOf(row)]);
  printTable(HEADINGS, [...rows, ['Total', '', '', '', ...cellsOf(total)]]);
}

function cellsOf({ calls, input_tokens, output_tokens, usd }: CallUsage): string[] {
  return [...[calls, input_tokens, output_tokens].map(String), formatUsd(usd)];
}

/** A cost that is tiny must not look like none. */
export function formatUsd(usd: number | null): string {
  if (usd === null) return 'unknown';
  return usd > 0 && usd < 0.0001 ? '<0.0001' : usd.toFixed(4);
}
