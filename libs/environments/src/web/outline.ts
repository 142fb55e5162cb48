import { oneLine } from '@world/common';
import type { Heading } from '@world/web';

const LONGEST_TITLE = 120;
/** Leaving out the deeper levels helps only if this many headings remain. */
const FEWEST_HEADINGS = 5;

interface Outline {
  text: string;
  /** How many headings were left out for being too deep, or for coming too late. */
  deeper: number;
  later: Heading[];
}

/** A line for each heading. If those exceed `length`, it leaves out the deepest levels if it may, or else the end. */
export function outlineOf(headings: Heading[], length: number, mayLeaveOutLevels: boolean): Outline {
  for (let level = 6; level >= (mayLeaveOutLevels ? 1 : 6); level--) {
    const some = headings.filter((heading) => heading.level <= level);
    if (some.length < Math.min(FEWEST_HEADINGS, headings.length)) break;
    const lines = linesWithin(some, length);
    if (lines.length === some.length) {
      return { text: lines.join('\n'), deeper: headings.length - some.length, later: [] };
    }
  }
  const lines = linesWithin(headings, length);
  return { text: lines.join('\n'), deeper: 0, later: headings.slice(lines.length) };
}

function linesWithin(headings: Heading[], length: number): string[] {
  const lines: string[] = [];
  for (const { level, title, page } of headings) {
    const line = `${'#'.repeat(level)} ${oneLine(title, LONGEST_TITLE)} (page ${page})`;
    if ((length -= line.length + 1) < 0) break;
    lines.push(line);
  }
  return lines;
}
