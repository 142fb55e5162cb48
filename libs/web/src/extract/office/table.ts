import { collapseSpaces } from '@world/common';
import { pipeTable } from '../markdown-tables';

/** A Markdown table, whose first row is its header. */
export function tableOf(rows: string[][]): string {
  return pipeTable(rows.map((row) => row.map((text) => text && collapseSpaces(text).replaceAll('|', '\\|'))));
}
