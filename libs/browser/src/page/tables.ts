import { LIMITS } from '../scripts/limits';
import { isToggle } from './control';
import { type Box, isBox, isText, type Leaf, placesAround, type TreeNode } from './tree';

const WIDEST_SPAN = 20;

const isCell = (node: TreeNode) => isBox(node) && (node.kind === 'cell' || node.kind === 'header');

/** The outermost boxes of some kinds, and whatever stands between them. */
export function partsOf(parent: Box, ...kinds: Box['kind'][]): TreeNode[] {
  return parent.children.flatMap((node) => {
    if (isText(node)) return node.trim() ? node : [];
    if (!isBox(node) || kinds.includes(node.kind)) return node;
    const parts = partsOf(node, ...kinds);
    return parts.some((part) => isBox(part) && kinds.includes(part.kind)) ? parts : node;
  });
}

/** One for each column. A cell that spans several is followed by blanks. */
export function cellsOf(row: Box): TreeNode[] {
  return partsOf(row, 'cell', 'header').flatMap((cell) => {
    const span = isBox(cell) && isCell(cell) ? Math.min(Math.max(cell.number ?? 1, 1), WIDEST_SPAN) : 1;
    return [cell, ...Array<string>(span - 1).fill('')];
  });
}

export function isHeaderRow(row: Box): boolean {
  const cells = partsOf(row, 'cell', 'header').filter(isBox);
  const headers = cells.filter(({ kind }) => kind === 'header').length;
  return headers > 1 && headers >= cells.length - 1;
}

const headers = new WeakMap<Box, string[]>();
const columns = new WeakMap<Box, Map<TreeNode, number>>();

/** The heading of the column that a leaf is in, if its table has a row of them. */
export function columnHeaderOf(leaf: Leaf): { cell: Box; text: string } | undefined {
  const around = placesAround(leaf).map(({ box }) => box);
  const [cell, row, table] = ['cell', 'row', 'table'].map((kind) => around.find((box) => box.kind === kind));
  if (!cell || !row || !table) return undefined;
  if (!headers.has(table)) {
    const first = partsOf(table, 'row').find((part): part is Box => isBox(part) && part.kind === 'row');
    headers.set(table, first && isHeaderRow(first) ? cellsOf(first).map(headingOf) : []);
  }
  if (!columns.has(row)) columns.set(row, new Map(cellsOf(row).map((cell, index) => [cell, index])));
  const text = headers.get(table)![columns.get(row)!.get(cell) ?? -1];
  return text === undefined ? undefined : { cell, text };
}

function headingOf(cell: TreeNode): string {
  const words = wordsIn(cell).trim();
  return words.length <= LIMITS.labelLength ? words : '';
}

function wordsIn(node: TreeNode): string {
  if (isText(node)) return node;
  if (isBox(node)) return node.children.map(wordsIn).join(' ');
  // A box that ticks all the rows is no name for one of them.
  return isToggle(node.data) ? '' : node.label;
}
