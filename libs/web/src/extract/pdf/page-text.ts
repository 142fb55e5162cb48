import { collapseSpaces } from '@world/common';
import { asProse } from '../prose';
import type { Piece } from './annotations';

/** A destination may lie a little below the baseline that it means. */
const SLACK = 3;
/** How many lines after its destination a bookmark's title is looked for. */
const NEAR_LINES = 3;

interface Line {
  text: string;
  /** The lowest baseline up to here. It only falls, so it can be searched. */
  lowest: number;
  /** Headings that the page does not print, to go before the line. */
  headings: string[];
  /** Set if the line itself is a heading. */
  marks?: string;
  anchors: string[];
}

const lettersOf = (text: string) =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

/** The lines of a page, with the headings and anchors that point into it. */
export class PageText {
  readonly hasText: boolean;
  private readonly lines: Line[] = [];
  private byLetters?: Map<string, Line>;

  constructor(pieces: Piece[], moreLines: string[]) {
    let line: Line | undefined;
    const begin = (text: string, y: number): Line => {
      const lowest = Math.min(y, this.lines.at(-1)?.lowest ?? y);
      this.lines.push({ text, lowest, headings: [], anchors: [] });
      return this.lines.at(-1)!;
    };
    for (const { text, y, endsLine } of pieces) {
      if (text) (line ??= begin('', y)).text += text;
      if (endsLine) line = undefined;
    }
    this.hasText = this.lines.some(({ text }) => text.trim());
    for (const text of moreLines) begin(text, Infinity);
    // What points below the text, or to an empty page, needs a line too.
    begin('', -Infinity);
  }

  /** `top` is a height on the page, or nothing for its start. */
  addAnchor(name: string, top?: number): void {
    this.lines[this.indexAt(top)]!.anchors.push(name);
  }

  /** Marks the line that prints the title, or else adds the title at its height. */
  addHeading(title: string, level: number, top?: number): void {
    const [index, letters, marks] = [this.indexAt(top), lettersOf(title), '#'.repeat(Math.min(level, 6))];
    this.byLetters ??= new Map(this.lines.toReversed().map((line) => [lettersOf(line.text), line]));
    // The page may print a number that the bookmark lacks.
    const prints = ({ text }: Line) => [text, text.replace(/^[\d.\s]+/, '')].map(lettersOf).includes(letters);
    const printed = this.lines.slice(index, index + NEAR_LINES).find(prints) ?? this.byLetters.get(letters);
    if (letters && printed && !printed.marks) printed.marks = marks;
    else this.lines[index]!.headings.push(`${marks} ${collapseSpaces(title)}`);
  }

  /** Each line, with the names that lead to it. */
  *render(isMarkdown: boolean): Generator<{ text: string; anchors: string[] }> {
    for (const { text, headings, marks, anchors } of this.lines) {
      const own = marks ? `${marks} ${text.trim()}` : isMarkdown ? asProse(text) : text;
      yield { text: [...headings, own].filter((each) => each.trim()).join('\n'), anchors };
    }
  }

  /** The first line that is not above a height. */
  private indexAt(top = Infinity): number {
    let [low, high] = [0, this.lines.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.lines[middle]!.lowest <= top + SLACK) high = middle;
      else low = middle + 1;
    }
    return low;
  }
}
