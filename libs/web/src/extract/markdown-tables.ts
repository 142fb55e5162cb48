import type TurndownService from 'turndown';
import { type DomElement, select } from './dom';

const MAX_SPAN = 50;

/** Tables of data become pipe tables. Tables that only lay a page out become plain blocks. */
export function addTableRules(service: TurndownService): void {
  const rendered = new Map<DomElement, string>();
  service.addRule('cell', {
    filter: ['td', 'th', 'caption'],
    replacement(content, cell: DomElement) {
      rendered.set(cell, content.trim());
      return content.endsWith('\n') ? content : `${content} `;
    },
  });
  service.addRule('table', {
    filter: 'table',
    replacement(content, table: DomElement) {
      if (isLayout(table)) return `\n\n${content}\n\n`;
      const textOf = (cell: DomElement) => rendered.get(cell) ?? '';
      const caption = select(table, 'caption').map(textOf).join(' ');
      return `\n\n${caption}\n\n${pipeTable(gridOf(table, textOf))}\n\n`;
    },
  });
}

/** Whether a table only arranges the page, and holds no rows of data. */
export function isLayout(table: DomElement): boolean {
  if (table.getAttribute('role') === 'presentation' || table.querySelector('table, pre')) return true;
  if (table.querySelector('th')) return false;
  return select(table, 'tr').length < 2 || Boolean(table.querySelector('h1, h2, h3, ul, ol, p + p'));
}

/** A cell that spans rows is repeated in each, so that every value stays in its column. */
function gridOf(table: DomElement, textOf: (cell: DomElement) => string): string[][] {
  const rows = select(table, 'tr');
  const grid = rows.map((): string[] => []);
  rows.forEach((row, top) => {
    let left = 0;
    for (const cell of Array.from(row.children)) {
      while (grid[top]![left] !== undefined) left++;
      const text = textOf(cell).replace(/\s+/g, ' ').replaceAll('|', '\\|');
      const width = spanOf(cell, 'colspan');
      for (const line of grid.slice(top, top + spanOf(cell, 'rowspan'))) {
        for (let step = 0; step < width; step++) line[left + step] = step === 0 ? text : '';
      }
    }
  });
  return grid.filter((line) => line.some(Boolean));
}

function spanOf(cell: DomElement, name: string): number {
  return Math.min(Math.max(parseInt(cell.getAttribute(name) ?? '') || 1, 1), MAX_SPAN);
}

function pipeTable([head, ...rows]: string[][]): string {
  if (!head) return '';
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), head.length);
  const across = (cell: (column: number) => string) =>
    Array.from({ length: width }, (_, column) => cell(column));
  return [across((column) => head[column] ?? ''), across(() => '---'), ...rows]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');
}
