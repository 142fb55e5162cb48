import type { AuditEntry } from '@world/admin-api';
import { head } from '@world/common';
import type { StoredAuditRow } from '@world/store';
import { stringify } from 'csv-stringify/sync';
import { entryOf } from './audit-entry';

const COLUMNS = [
  'id',
  'at',
  'key',
  'agent',
  'operator',
  'environment',
  'action',
  'status',
  'duration_ms',
  'tokens',
  'job',
  'typed',
  'ran',
] satisfies (keyof AuditEntry)[];

/** Excel's cells hold 32,767 characters. It reads the rest of a longer one as further rows, without their quotes. */
const LONGEST_CELL = 32_000;

const FORMAT = {
  columns: COLUMNS,
  record_delimiter: 'windows',
  // Otherwise a line break that is not `\r\n` would go without quotes.
  quoted_string: true,
  escape_formulas: true,
  cast: { string: cellOf },
};

/** A piece of CSV for each batch. The header waits for the first, so that a failure to read that is still an HTTP error. */
export async function* csvOf(batches: AsyncIterable<StoredAuditRow[]>): AsyncGenerator<string> {
  // The byte order mark tells Excel that it is UTF-8.
  let header = `\uFEFF${COLUMNS.join()}\r\n`;
  for await (const rows of batches) {
    yield header + stringify(rows.map(entryOf), FORMAT);
    header = '';
  }
  if (header) yield header;
}

function cellOf(text: string): string {
  const kept = head(text, LONGEST_CELL);
  const cell = kept === text ? text : `${kept}… (cut from ${text.length} characters)`;
  // A spreadsheet may trim spaces before it looks for a formula.
  return /^\s+[=+\-@]/.test(cell) ? `'${cell}` : cell;
}
