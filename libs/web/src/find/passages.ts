import { paginate } from '../paginate';
import { type Heading, type Line, linesByPage, type PageText } from './lines';
import { withoutAddresses } from './links';
import { isTerm } from './terms';

/** A piece of one page that can be understood with its headings and its lead. */
export interface Passage {
  text: string;
  start: number;
  page: number;
  /** Without link addresses. */
  size: number;
  /** Outermost first. */
  headings: readonly Heading[];
  /** What it defines: the heading or term that it begins with, or the first cell of its row. */
  name: string;
  /** The header of its table, or the term whose description it continues. */
  lead: string;
  isRow: boolean;
  /** The opening lines of the code blocks inside which it begins and ends. */
  fenceBefore?: string;
  fenceAfter?: string;
  /** What follows in the same section and description. */
  next?: Passage;
}

/** In characters. A passage ends at the first natural break after `least`, and is cut at `most`. */
const SIZE = { least: 250, most: 800 };
const NAME_LENGTH = 120;

const TABLE_RULE = /^\s*\|(?: ?:?-+:? ?\|)+\s*$/;
const ITEM_START = /^\s*(?:[-*+]|\d+[.)]) /;
const RECORD_END = /^\s*[}\]],?\s*$/;

/** The passages of a text in order, some at a time. */
export async function* passagesOf(source: PageText): AsyncGenerator<Passage[]> {
  const splitter = new Splitter(source);
  for await (const lines of linesByPage(source)) yield splitter.splitPage(lines);
}

class Splitter {
  private made: Passage[] = [];
  private headings: readonly Heading[] = [];
  private term = '';
  private tableHeader = '';
  private fence?: string;
  /** The passage that can still grow, and the one that a new passage would follow on from. */
  private open?: Passage;
  private last?: Passage;
  /** Set while a heading or a term waits for its first words. */
  private awaitsDescription = false;
  private isAtBreak = false;
  private readonly csvHeader?: string;

  constructor(private readonly source: PageText) {
    if (!source.isMarkdown) this.csvHeader = csvHeaderOf(source.text);
  }

  splitPage(lines: Line[]): Passage[] {
    this.made = [];
    this.open = undefined;
    for (const [index, line] of lines.entries()) {
      this.take(lines, index);
      this.fence = line.fence;
    }
    return this.made;
  }

  private take(lines: Line[], index: number): void {
    const [above, line, below] = [lines[index - 1]?.text ?? '', lines[index]!, lines[index + 1]?.text ?? ''];
    const words = withoutAddresses(line.text).trim();
    if (!words) return this.addBlank(line, above);
    if (line.heading) return this.beginSection(line, line.heading);
    if (this.csvHeader) {
      return this.addRow(line, line.start > 0 ? this.csvHeader : '', words.split(/[,;\t]/, 1)[0]);
    }
    if (!line.isCode && words.startsWith('|')) {
      if (TABLE_RULE.test(words) && !this.open) return;
      if (!TABLE_RULE.test(below)) return this.addRow(line, this.tableHeader, words.split(/(?<!\\)\|/, 2)[1]);
      this.addRow(line, '');
      this.tableHeader = `${words}\n${below.trim()}`;
      return;
    }
    this.tableHeader = '';
    if (isTerm(lines, index, words)) return this.addTerm(line, words);
    this.isAtBreak ||= ITEM_START.test(words) || RECORD_END.test(above);
    this.addText(line, words.length);
  }

  private addBlank({ text, isCode }: Line, above: string): void {
    if (this.open) this.open.text += text;
    // What a colon announces stays with it.
    this.isAtBreak = !isCode && !above.trimEnd().endsWith(':');
  }

  private beginSection(line: Line, heading: Heading): void {
    this.headings = [...this.headings.filter(({ level }) => level < heading.level), heading];
    this.term = '';
    // A section may open with a subsection.
    const isInside = this.awaitsDescription && this.last?.headings.at(-1) === this.headings.at(-2);
    if (!isInside) this.last = undefined;
    this.begin({ ...line, start: line.start + line.text.length }, heading.title);
    this.awaitsDescription = true;
  }

  /** Terms that follow each other share a description, as an option's short and long names do. */
  private addTerm(line: Line, words: string): void {
    if (!this.open || !this.awaitsDescription || this.open.size > SIZE.least) {
      this.term = '';
      this.last = undefined;
      this.begin(line);
    }
    this.open!.name += `\n${words}`;
    this.term = words;
    this.append(line, words.length);
    this.awaitsDescription = true;
  }

  private addRow(line: Line, header: string, firstCell = ''): void {
    const term = this.term;
    this.last = undefined;
    for (const piece of piecesOf(line)) {
      const name = firstCell.slice(0, NAME_LENGTH);
      Object.assign(this.begin(piece, this.last ? '' : name), {
        lead: [term, header].filter(Boolean).join('\n'),
        isRow: true,
      });
      this.append(piece, withoutAddresses(piece.text).length);
    }
    this.open = this.last = undefined;
    this.awaitsDescription = false;
  }

  private addText(line: Line, length: number): void {
    for (const piece of piecesOf(line)) {
      const size = piece === line ? length : withoutAddresses(piece.text).length;
      const sofar = this.open?.size ?? 0;
      const isFull = sofar + size > SIZE.most || (this.isAtBreak && sofar >= SIZE.least);
      const closesCode = this.fence && !line.fence;
      // A page may end between a term and its description.
      if (!this.open) this.begin(piece, this.awaitsDescription ? this.last?.name : '');
      else if (isFull && !this.awaitsDescription && !closesCode) this.begin(piece);
      this.append(piece, size);
      this.awaitsDescription = this.isAtBreak = false;
    }
  }

  private begin({ start, page }: Line, name = ''): Passage {
    const { headings, term: lead, fence: fenceBefore } = this;
    const passage = { text: '', start, page, size: 0, headings, name, lead, isRow: false, fenceBefore };
    if (this.last) this.last.next = passage;
    this.made.push(passage);
    return (this.open = this.last = passage);
  }

  private append({ text, fence }: Line, size: number): void {
    const passage = this.open!;
    passage.text += text;
    passage.size += size + 1;
    passage.fenceAfter = fence;
  }
}

/** Cuts a long line into pieces that have about the same length without their link addresses. */
function piecesOf(line: Line): Line[] {
  const size = line.text.length > SIZE.most ? withoutAddresses(line.text).length : 0;
  if (size <= SIZE.most) return [line];
  let start = line.start;
  return paginate(line.text, Math.floor((SIZE.most * line.text.length) / size)).map((text) => {
    start += text.length;
    return { ...line, text, start: start - text.length };
  });
}

/** The first line, if the next two have as many cells. */
function csvHeaderOf(text: string): string | undefined {
  const lines = text.slice(0, 4000).split('\n', 3);
  if (lines.length < 3 || /^\s*[[{<]|[,;] |[.,;]$/.test(lines[0]!)) return undefined;
  const cells = lines.map((line) => line.replace(/"[^"]*"/g, '').split(/[,;\t]/).length);
  return cells.every((count) => count > 1 && count === cells[0]) ? lines[0] : undefined;
}
