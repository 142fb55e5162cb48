import { pipeTable } from '../markdown-tables';
import { oneLine } from '../dom';

/** A Markdown table, whose first row is its header. */
export function tableOf(rows: string[][]): string {
  return pipeTable(rows.map((row) => row.map((text) => text && oneLine(text).replaceAll('|', '\\|'))));
}
