import { collapseSpaces } from '@world/common';
import { type DomElement, nearest, select } from './dom';
import type { Rules } from './markdown-rules';

const MAX_SPAN = 50;

type Row = [cell: DomElement, text: string][];
type Rows = Map<DomElement, Row>;

/** Tables of data become pipe tables. Tables that only lay a page out become plain blocks. */
export function tableRules(): Rules {
  /** The text of each cell by row, for a table of data. */
  const tables = new Map<DomElement, Rows | undefined>();
  function rowsOf(table: DomElement): Rows | undefined {
    if (!tables.has(table)) {
      tables.set(table, isLayout(table) ? undefined : new Map(select(table, 'tr').map((row) => [row, []])));
    }
    return tables.get(table);
  }

  function writeCell(content: string, cell: DomElement): string {
    const row = nearest(cell, ({ localName }) => localName === 'tr');
    const table = nearest(row, ({ localName }) => localName === 'table');
    const cells = row && table && rowsOf(table)?.get(row);
    // In a layout, short cells side by side make one line, and a cell of several lines stands apart.
    if (!cells) return content.includes('\n') ? `\n\n${content.trim()}\n\n` : `${content} `;
    cells.push([cell, cellText(content)]);
    return '';
  }

  // What is left of the content is the caption, and anything that is in no cell.
  function writeTable(content: string, table: DomElement): string {
    const rows = [...(rowsOf(table)?.values() ?? [])];
    return `\n\n${[content.trim(), pipeTable(gridOf(rows))].filter(Boolean).join('\n\n')}\n\n`;
  }

  return { td: writeCell, th: writeCell, table: writeTable };
}

/** Whether a table only arranges the page, and holds no rows of data. */
export function isLayout(table: DomElement): boolean {
  if (table.getAttribute('role') === 'presentation' || table.querySelector('table, pre')) return true;
  if (table.querySelector('th')) return false;
  return select(table, 'tr').length < 2 || Boolean(table.querySelector('h1, h2, h3, ul, ol, p + p'));
}

/** A cell that spans rows is repeated in each, so that every value stays in its column. */
function gridOf(rows: Row[]): string[][] {
  const grid = rows.map((): string[] => []);
  rows.forEach((row, top) => {
    let left = 0;
    for (const [cell, text] of row) {
      while (grid[top]![left] !== undefined) left++;
      const width = spanOf(cell, 'colspan');
      for (const line of grid.slice(top, top + spanOf(cell, 'rowspan'))) {
        for (let step = 0; step < width; step++) line[left + step] = step === 0 ? text : '';
      }
    }
  });
  return grid.filter((line) => line.some(Boolean));
}

/** A cell has one line, so its paragraphs are set apart by semicolons. */
function cellText(content: string): string {
  const paragraphs = content
    .replace(/^#{1,6} /gm, '')
    .split('\n\n')
    .map(collapseSpaces)
    .filter(Boolean);
  return paragraphs
    .map((text, index) => (index === paragraphs.length - 1 || /[.,:;!?✓✗\]]$/.test(text) ? text : `${text};`))
    .join(' ')
    .replaceAll('|', '\\|');
}

function spanOf(cell: DomElement, name: string): number {
  return Math.min(Math.max(parseInt(cell.getAttribute(name) ?? '') || 1, 1), MAX_SPAN);
}

export function pipeTable([head, ...rows]: string[][]): string {
  if (!head) return '';
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), head.length);
  const across = (cell: (column: number) => string) =>
    Array.from({ length: width }, (_, column) => cell(column));
  return [across((column) => head[column] ?? ''), across(() => '---'), ...rows]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');
}
