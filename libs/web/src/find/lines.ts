import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { paginate } from '../paginate';
import { withoutAddresses } from './links';

export interface PageText {
  text: string;
  /** Its `#` lines are headings, and it may have code fences. */
  isMarkdown?: boolean;
  /** Default: as in `paginate`. */
  pageLength?: number;
}

export interface Line {
  /** With its line break. A line that runs over the end of a page is two. */
  text: string;
  start: number;
  /** From 1, as `paginate` cuts the text. */
  page: number;
  /** The opening line of the code block that is open after this line. */
  fence?: string;
  /** It is code, or one of the fences around code. */
  isCode: boolean;
  heading?: Heading;
}

export interface Heading {
  level: number;
  title: string;
  start: number;
  page: number;
}

const FENCE = /^[\s>]*(?:(?:[-*]|\d+\.) )?(`{3,}(?=[^`]*$)|~{3,})(.*)/;
/** Manuals mark up the title of a box as a heading, but the section goes on after the box. */
const BOX_TITLE = /^#{3,6} (?:Note|Tip|Warning|Caution|Important)\s*$/;
const HEADING = /^(#{1,6}) (.*)/;

/** The lines of each page in turn. Other work gets its turn between pages, so a long text holds nothing up. */
export async function* linesByPage({
  text: whole,
  isMarkdown,
  pageLength,
}: PageText): AsyncGenerator<Line[]> {
  let start = 0;
  let open: { marks: string; line: string } | undefined;
  for (const [index, pageText] of paginate(whole, pageLength).entries()) {
    const page = index + 1;
    yield pageText.split(/(?<=\n)/).map((text) => {
      const line: Line = { text, start, page, isCode: Boolean(open) };
      const mayBeMarkup = isMarkdown && (start === 0 || whole[start - 1] === '\n');
      start += text.length;
      const [, marks, rest = ''] = (mayBeMarkup && FENCE.exec(text)) || [];
      if (marks && !open) open = { marks, line: marks + rest };
      else if (open && marks?.startsWith(open.marks) && !rest.trim()) open = undefined;
      line.fence = open?.line;
      line.isCode ||= Boolean(open);
      if (mayBeMarkup && !line.isCode) line.heading = headingIn(line);
      return line;
    });
    await yieldToOthers();
  }
}

export async function headingsOf(text: PageText): Promise<Heading[]> {
  const headings: Heading[] = [];
  for await (const lines of linesByPage(text)) {
    for (const { heading } of lines) if (heading) headings.push(heading);
  }
  return headings;
}

function headingIn({ text, start, page }: Line): Heading | undefined {
  const [, marks, words = ''] = HEADING.exec(text) ?? [];
  const title = withoutAddresses(words).trim();
  return marks && title && !BOX_TITLE.test(text) ? { level: marks.length, title, start, page } : undefined;
}
