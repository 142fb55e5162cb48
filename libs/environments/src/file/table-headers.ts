import type { Line } from './text-file';

const PIPE = '|'.charCodeAt(0);

/** Follows the lines of a Markdown text, to put a table's header before the first of its rows that is chosen. */
export class TableHeaders {
  private isInTable = false;
  private unshown?: Line;

  choose(line: Line, isChosen: boolean): Line[] {
    const isRow = line.bytes[0] === PIPE;
    if (!isRow || !this.isInTable) this.unshown = isRow ? line : undefined;
    this.isInTable = isRow;
    if (!isChosen) return [];
    const header = this.unshown;
    this.unshown = undefined;
    return header && header !== line ? [{ ...header, isContext: true }, line] : [line];
  }
}
