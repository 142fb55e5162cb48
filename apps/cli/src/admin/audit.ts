import type { AuditEntry, AuditFilter, Page } from '@world/admin-api';
import { shorten, sleep } from '@world/common';
import { VendorError } from '@world/http';
import { connect } from '../connect';
import { printError, printJson, printRow, shortTime } from '../output/print';
import { AuditTail } from './audit-tail';

export interface AuditOptions extends Omit<AuditFilter, 'before'> {
  limit?: number;
  follow?: boolean;
  json?: boolean;
}

const USUAL_ROWS = 50;
const POLL_MS = 1000;
const PAGE_SIZE = 500;
const COMMAND_WIDTH = 120;
const COLUMNS = {
  'TIME (UTC)': 19,
  KEY: 10,
  AGENT: 10,
  STATUS: 7,
  MS: 5,
  TOKENS: 6,
  OPERATOR: 10,
  COMMAND: 0,
};

export async function audit({ follow, json, limit, ...filters }: AuditOptions): Promise<void> {
  const gateway = connect('admin');
  const fetchRows = async (range: Record<string, string>) => {
    const query = new URLSearchParams({ ...filters, ...range }).toString();
    return (await gateway.request<Page<AuditEntry>>('get', `/admin/audit?${query}`)).data;
  };
  const print = json ? printJson : (row: AuditEntry) => printLine(cellsOf(row));

  const printsAll = filters.since !== undefined && limit === undefined;
  const latest = printsAll ? [] : (await fetchRows({ limit: `${limit ?? USUAL_ROWS}` })).reverse();
  if (!json) printLine(Object.keys(COLUMNS));
  for (const row of latest) print(row);

  const tail = new AuditTail(latest, (id) => fetchRows({ after: `${id}`, limit: `${PAGE_SIZE}` }));
  if (printsAll) for await (const row of tail.poll()) print(row);
  if (follow) await keepPrinting(tail, print);
}

/** Outlasts a gateway's restart, and says so once. */
async function keepPrinting(tail: AuditTail<AuditEntry>, print: (row: AuditEntry) => void): Promise<never> {
  let isDown = false;
  for (;;) {
    await sleep(POLL_MS);
    try {
      for await (const row of tail.poll()) print(row);
      isDown = false;
    } catch (error) {
      if (!(error instanceof VendorError) || (error.status ?? 500) < 500) throw error;
      if (!isDown) printError(`${error.message} Still trying.`);
      isDown = true;
    }
  }
}

function printLine(cells: string[]): void {
  printRow(cells, Object.values(COLUMNS));
}

function cellsOf({
  at,
  key,
  agent,
  operator,
  status,
  duration_ms,
  tokens,
  ran,
  typed,
}: AuditEntry): string[] {
  const brief = shorten(ran || typed, COMMAND_WIDTH);
  return [
    shortTime(at),
    key || '-',
    agent || '-',
    status,
    `${duration_ms}`,
    `${tokens}`,
    operator ?? '-',
    brief,
  ];
}
