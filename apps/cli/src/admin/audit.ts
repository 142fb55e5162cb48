import type { AuditEntry, AuditFilter, Operator, Page } from '@world/admin-api';
import type { GatewayClient } from '@world/client';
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

interface Column {
  title: string;
  width: number;
  cell: (row: AuditEntry) => string;
}

const USUAL_ROWS = 50;
const POLL_MS = 1000;
const PAGE_SIZE = 500;
const COMMAND_WIDTH = 120;
const COLUMNS: Column[] = [
  { title: 'TIME (UTC)', width: 19, cell: ({ at }) => shortTime(at) },
  { title: 'KEY', width: 10, cell: ({ key }) => key || '-' },
  { title: 'AGENT', width: 10, cell: ({ agent }) => agent || '-' },
  { title: 'STATUS', width: 7, cell: ({ status }) => status },
  { title: 'MS', width: 5, cell: ({ duration_ms }) => `${duration_ms}` },
  { title: 'TOKENS', width: 6, cell: ({ tokens }) => `${tokens}` },
  { title: 'OPERATOR', width: 10, cell: ({ operator }) => operator ?? '-' },
  { title: 'COMMAND', width: 0, cell: ({ ran, typed }) => shorten(ran || typed, COMMAND_WIDTH) },
];

export async function audit({ follow, json, limit, ...filters }: AuditOptions): Promise<void> {
  const gateway = connect('admin');
  const fetchRows = async (range: Record<string, string>) => {
    const query = new URLSearchParams({ ...filters, ...range }).toString();
    return (await gateway.request<Page<AuditEntry>>('get', `/admin/audit?${query}`)).data;
  };
  const columns = json ? [] : await columnsFor(gateway, filters);
  const printLine = (textOf: (column: Column) => string) =>
    printRow(
      columns.map(textOf),
      columns.map(({ width }) => width),
    );
  const print = json ? printJson : (row: AuditEntry) => printLine(({ cell }) => cell(row));

  const printsAll = filters.since !== undefined && limit === undefined;
  const latest = printsAll ? [] : (await fetchRows({ limit: `${limit ?? USUAL_ROWS}` })).reverse();
  if (!json) printLine(({ title }) => title);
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

/** Without named operators, the table keeps the columns that scripts know. */
async function columnsFor(gateway: GatewayClient, { kind, operator }: AuditOptions): Promise<Column[]> {
  const operators = () => gateway.request<Page<Operator>>('get', '/admin/operators?limit=1');
  const namesOperators = kind || operator || (await operators()).data.length > 0;
  return COLUMNS.filter(({ title }) => namesOperators || title !== 'OPERATOR');
}
