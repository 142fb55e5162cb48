import { oneLine } from '../dom';
import { asProse } from '../prose';
import { tableOf } from './table';

/** A table that would have more empty cells than this for each filled one is listed cell by cell. */
const MAX_EMPTY_CELLS = 50;

export interface Cell {
  /** From 1. */
  column: number;
  text: string;
  /** It holds words, and no number, date or formula. */
  isLabel: boolean;
}

/** A row that is not empty, with the cells that are not. */
export interface Row {
  number: number;
  cells: Cell[];
}

/** Rows that belong together, with the titles above them. */
interface Table {
  rows: Row[];
  columns: Set<number>;
}

/** The rows of a sheet as Markdown: each table under its titles, without empty rows and columns. */
export function layOut(rows: Row[]): string[] {
  return tablesOf(rows).flatMap(({ rows }) => {
    const header = rows.findIndex(({ cells }) => cells.length > 1);
    const isList = header < 0 && rows.length > 2 && columnsOf(rows).length === 1;
    const start = isList ? 0 : header < 0 ? rows.length : headerAt(rows, header);
    const titles = rows.slice(0, start).map(({ cells }) => asProse(oneLine(cells[0]!.text)));
    return [...titles, gridOf(rows.slice(start))];
  });
}

/** A header of one cell, as over a column of figures beside their labels, stays with its table. */
function headerAt(rows: Row[], firstWide: number): number {
  const [above, wide] = [rows[firstWide - 1], rows[firstWide]!];
  const isHeader =
    above?.number === wide.number - 1 && above.cells[0]!.column > wide.cells[0]!.column && !isAllLabels(wide);
  return isHeader ? firstWide - 1 : firstWide;
}

function tablesOf(rows: Row[]): Table[] {
  const tables: Table[] = [];
  /** Lone labels, which are the titles of the next table if one follows. */
  let labels: Row[] = [];
  const add = (rows: Row[], isNew: boolean) => {
    if (isNew || tables.length === 0) tables.push({ rows: [], columns: new Set() });
    const table = tables.at(-1)!;
    for (const row of rows) {
      table.rows.push(row);
      for (const { column } of row.cells) table.columns.add(column);
    }
  };
  for (const block of blocksOf(rows)) {
    if (block.every((row) => row.cells.length === 1 && isAllLabels(row))) {
      for (const row of block) labels.push(row);
      continue;
    }
    add([...labels, ...block], tables.length > 0 && startsAnother(block, tables.at(-1)!));
    labels = [];
  }
  if (labels.length > 0) add(labels, true);
  return tables;
}

/** The runs of rows between empty ones. */
function blocksOf(rows: Row[]): Row[][] {
  const blocks: Row[][] = [];
  rows.forEach((row, index) => {
    if (rows[index - 1]?.number === row.number - 1) blocks.at(-1)!.push(row);
    else blocks.push([row]);
  });
  return blocks;
}

/** An empty row ends a table only if what follows lies elsewhere, or opens with a header of its own. */
function startsAnother(block: Row[], { rows, columns }: Table): boolean {
  if (!columnsOf(block).some((column) => columns.has(column))) return true;
  const at = block.findIndex(({ cells }) => cells.length > 1);
  const [header, next] = [block[at], block[at + 1]];
  if (!header || !isAllLabels(header)) return false;
  if (header.cells.length > columns.size) return true;
  return next !== undefined && !isAllLabels(next) && !isAllLabels(rows.at(-1)!);
}

const isAllLabels = ({ cells }: Row) => cells.every(({ isLabel }) => isLabel);

function columnsOf(rows: Row[]): number[] {
  const columns = new Set<number>();
  for (const { cells } of rows) for (const { column } of cells) columns.add(column);
  return [...columns].sort((a, b) => a - b);
}

function gridOf(rows: Row[]): string {
  const columns = columnsOf(rows);
  const filled = rows.reduce((sum, { cells }) => sum + cells.length, 0);
  if (rows.length * columns.length > filled * MAX_EMPTY_CELLS) {
    const listed = ({ number, cells }: Row) =>
      cells.map(({ column, text }) => `${columnName(column)}${number}: ${oneLine(text)}`).join('; ');
    return rows.map(listed).join('\n');
  }
  const places = new Map(columns.map((column, place) => [column, place]));
  return tableOf(
    rows.map(({ cells }) => {
      const line = columns.map(() => '');
      for (const { column, text } of cells) line[places.get(column)!] = text;
      return line;
    }),
  );
}

/** `A` to `Z`, then `AA`. */
function columnName(column: number): string {
  if (column < 1) return '';
  return columnName(Math.floor((column - 1) / 26)) + String.fromCharCode(65 + ((column - 1) % 26));
}
