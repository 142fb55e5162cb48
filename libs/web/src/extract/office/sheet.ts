import type { Archive, Relations } from './archive';
import type { Cell, Row } from './sheet-layout';
import { child, childrenOf, prefixed, runText, type Xml } from './xml';

/** What the sheets of one file share. */
export interface Workbook {
  archive: Archive;
  strings: string[];
  /** By the number of a cell's style. */
  formatterOf: (style: number) => (saved: string) => string;
  /** The program that wrote the file left its formulas for a spreadsheet to calculate. */
  asksForCalculation: boolean;
  /** Counts a cell towards the file's limits. */
  count(text: string): void;
}

/** The last cell of each merged range, by the row and column of its first. */
type Merges = Map<string, { row: number; column: number }>;

/** The rows of a sheet, with their links and merged cells. */
export async function readRows(workbook: Workbook, path: string, relations: Relations): Promise<Row[]> {
  const rows: Row[] = [];
  const links = new Map<string, string>();
  const merges: Merges = new Map();
  const zeros = new Map<Cell, string>();
  let [number, hasResults] = [0, false];

  await workbook.archive.xml(path, {
    row(row) {
      number = Number(row.attributes.r) || number + 1;
      const cells: Cell[] = [];
      let column = 0;
      for (const node of childrenOf(row, 'c')) {
        column = placeOf(node.attributes.r).column || column + 1;
        const cell = cellOf(node, column, workbook);
        if (!cell.text.trim()) continue;
        workbook.count(cell.text);
        cells.push(cell);
        const formula = child(node, 'f');
        if (formula && child(node, 'v')?.text === '0') zeros.set(cell, formula.text);
        else if (formula) hasResults = true;
      }
      // A copy has no room to grow, which a tall sheet cannot afford.
      if (cells.length > 0) rows.push({ number, cells: cells.slice() });
    },
    hyperlink(link) {
      const { row, column } = placeOf(link.attributes.ref);
      const address = relations.addressOf(prefixed(link, 'id'));
      const { location } = link.attributes;
      if (address) links.set(`${row} ${column}`, location ? `${address}#${location}` : address);
    },
    mergeCell({ attributes: { ref = '' } }) {
      const [first, last] = ref.split(':').map(placeOf);
      if (first && last) merges.set(`${first.row} ${first.column}`, last);
    },
  });

  // Some libraries save 0 as the result of every formula.
  if (workbook.asksForCalculation && !hasResults) {
    for (const [cell, formula] of zeros) cell.text = withoutValue(formula);
  }
  if (links.size > 0) addLinks(rows, links, workbook);
  if (merges.size > 0) addMerges(rows, merges, workbook);
  return rows;
}

/** A string of a workbook, in plain or rich text, without its guide to pronunciation. */
export function stringOf(node: Xml | undefined): string {
  const text = (child(node, 't')?.text ?? '') + childrenOf(node, 'r').map(runText).join('');
  return text.replace(/_x([\dA-F]{4})_/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
}

function cellOf(node: Xml, column: number, { strings, formatterOf }: Workbook): Cell {
  const { t: type = 'n', s: style = 0 } = node.attributes;
  const saved = child(node, 'v')?.text;
  const formula = child(node, 'f')?.text;
  const cell = (text: string, isLabel = false) => ({ column, text, isLabel });
  if (type === 'inlineStr') return cell(saved ?? stringOf(child(node, 'is')), true);

  const address = /^HYPERLINK\("(https?:[^"\s]+)"[,)]/i.exec(formula ?? '')?.[1];
  if (type === 'str' && saved !== undefined) return cell(address ? linked(saved, address) : saved, true);
  if (!saved) return cell(formula === undefined ? '' : withoutValue(formula));
  if (type === 's') return cell(strings[Number(saved)] ?? '', true);
  if (type === 'b') return cell(saved === '0' || saved === 'false' ? 'FALSE' : 'TRUE');
  if (type === 'd') return cell(saved.replace(/T00:00:00(?:\.0+)?Z?$/, '').replace('T', ' '));
  return cell(type === 'e' ? saved : formatterOf(Number(style))(saved));
}

/** A formula that was filled down from another cell has no text of its own. */
const withoutValue = (formula: string) => `${formula ? `=${formula}` : 'formula'} (no saved value)`;

function linked(text: string, address: string): string {
  return [text, `${text}/`, `mailto:${text}`].includes(address) ? text : `[${text}](${address})`;
}

function addLinks(rows: Row[], links: Map<string, string>, workbook: Workbook): void {
  for (const { number, cells } of rows) {
    for (const cell of cells) {
      const address = links.get(`${number} ${cell.column}`);
      if (!address) continue;
      workbook.count(address);
      cell.text = linked(cell.text, address);
    }
  }
}

/** A cell that is merged downwards is repeated in each row that has anything else, so that a row can be read alone. */
function addMerges(rows: Row[], merges: Merges, workbook: Workbook): void {
  let merged: { cell: Cell; lastRow: number }[] = [];
  for (const row of rows) {
    merged = merged.filter(({ lastRow }) => lastRow >= row.number);
    const repeated = merged.map(({ cell }) => cell);
    for (const cell of row.cells) {
      const last = merges.get(`${row.number} ${cell.column}`);
      if (last) merged.push({ cell, lastRow: last.row });
      if (last && last.column > cell.column) cell.lastColumn = last.column;
    }
    for (const { text } of repeated) workbook.count(text);
    row.cells = [...repeated, ...row.cells].sort((a, b) => a.column - b.column);
  }
}

/** Of a reference such as `B12`. Zeros if there is none. */
function placeOf(reference = ''): { row: number; column: number } {
  const [, letters = '', row = 0] = /^\$?([A-Z]{1,3})\$?(\d+)/.exec(reference) ?? [];
  let column = 0;
  for (const letter of letters) column = column * 26 + letter.charCodeAt(0) - 64;
  return { row: Number(row), column };
}
