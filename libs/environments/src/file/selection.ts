import { CommandError, type CommandInput } from '@world/sdk';
import { type LineRange, parseRange } from './line-range';
import { TableHeaders } from './table-headers';
import { isCut, type Line, LONGEST_LINE_BYTES, type TextFile } from './text-file';
import { formatSize } from '@world/common';

const fold = (text: string) => text.normalize().toLowerCase();

/** The lines that `--lines` and `--find` choose. */
export class Selection {
  readonly range: LineRange;
  readonly words: string[];
  /** The number of lines in the file, once all of them have been seen. */
  total?: number;
  /** Set if some of the text could not be searched. */
  caveat?: string;

  constructor(
    readonly file: TextFile,
    { lines, find }: CommandInput['flags'],
    /** The text is Markdown, and a table row that is found comes after its header. */
    private readonly withHeaders = false,
  ) {
    this.range = (lines && parseRange(lines)) || { first: 1, last: Infinity };
    this.words = fold(find ?? '')
      .split(/\s+/)
      .filter(Boolean);
  }

  /** In batches. Past the range, it goes on only to count the lines, and only if `countAll` says so. */
  async *lines(countAll = false): AsyncGenerator<Line[]> {
    const { first, last } = this.range;
    const headers = this.withHeaders && this.words.length > 0 ? new TableHeaders() : undefined;
    let seen = 0;
    for await (const batch of this.file.lines()) {
      seen += batch.length;
      const isChosen = (line: Line) => line.number >= first && line.number <= last && this.matches(line);
      yield headers ? batch.flatMap((line) => headers.choose(line, isChosen(line))) : batch.filter(isChosen);
      if (seen >= last && !countAll) return;
    }
    this.total = seen;
    if (first > Math.max(seen, 1)) {
      throw new CommandError(`There is no line ${first}: the file ends at line ${seen}.`);
    }
  }

  /** Where the first of the words stands in a line that was chosen. */
  placeIn(text: string): number {
    return fold(text).indexOf(this.words[0] ?? '');
  }

  private matches(line: Line): boolean {
    if (this.words.length === 0) return true;
    const text = fold(this.file.textOf(line));
    if (this.words.every((word) => text.includes(word))) return true;
    if (isCut(line)) {
      this.caveat ??= `Only the first ${formatSize(LONGEST_LINE_BYTES)} of line ${line.number} were searched.`;
    }
    return false;
  }
}
