import { collapseSpaces, shorten } from '@world/common';
import { asProse } from '../prose';
import { tableOf } from './table';

/** A table that would have more empty cells than this for each filled one is listed cell by cell. */
const MAX_EMPTY_CELLS = 50;
const MAX_TITLE_ROWS = 10;
/** The name of a group is repeated over each of its columns. */
const LONGEST_GROUP = 200;

export interface Cell {
  /** From 1. */
  column: number;
  /** Set if it is merged across columns. */
  lastColumn?: number;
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
    const start = headerAt(rows);
    const titles = rows
      .slice(0, start)
      .map(({ cells }) => asProse(collapseSpaces(cells.map(({ text }) => text).join(' '))));
    return [...titles, gridOf(withOneHeader(rows.slice(start)))];
  });
}

function headerAt(rows: Row[]): number {
  const first = rows.findIndex(({ cells }) => cells.length > 1);
  if (first < 0) return rows.length > 2 && columnsOf(rows).length === 1 ? 0 : rows.length;

  // Pairs such as "Prepared by" and a name may stand right above a wider header.
  const wide = rows.findIndex(({ cells }) => cells.length > 2);
  const isPastPairs = wide > first && wide <= MAX_TITLE_ROWS && isAllLabels(rows[wide]!);
  const at = isPastPairs ? wide : first;
  const [above, row] = [rows[at - 1], rows[at]!];
  // The header of a column of figures may be the only cell of its row.
  const isAlone =
    above?.cells.length === 1 && above.cells[0]!.column > row.cells[0]!.column && !isAllLabels(row);
  return above?.number === row.number - 1 && (isAlone || isGrouping(above, row)) ? at - 1 : at;
}

/** Whether a row has merged cells that name groups of the columns in the next. */
function isGrouping(top: Row, next: Row): boolean {
  const merged = top.cells.find(({ lastColumn }) => lastColumn);
  if (!merged || top.cells.length < 2 || next.number !== top.number + 1 || !isAllLabels(next)) return false;
  return next.cells.some(({ column }) => column > merged.column && column <= merged.lastColumn!);
}

/** A header of two rows becomes one, such as `Summer Cars` and `Summer Vans`. */
function withOneHeader(rows: Row[]): Row[] {
  const [top, next] = rows;
  if (!top || !next || !isGrouping(top, next)) return rows;
  const cells = new Map(top.cells.map((cell) => [cell.column, cell]));
  let at = 0;
  for (const cell of next.cells) {
    while (top.cells[at + 1] && top.cells[at + 1]!.column <= cell.column) at++;
    const group = top.cells[at]!;
    const isWithin = cell.column >= group.column && cell.column <= (group.lastColumn ?? group.column);
    const text =
      isWithin && group !== cell ? `${shorten(group.text, LONGEST_GROUP)} ${cell.text}` : cell.text;
    cells.set(cell.column, { ...cell, text });
  }
  return [{ number: next.number, cells: [...cells.values()] }, ...rows.slice(2)];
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
      cells.map(({ column, text }) => `${columnName(column)}${number}: ${collapseSpaces(text)}`).join('; ');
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
