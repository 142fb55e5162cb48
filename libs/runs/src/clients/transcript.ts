import { head } from '@world/common';

/** Half of the 24,000 tokens of a run's history, since its steps need the rest. */
const LONGEST_TRANSCRIPT = 48_000;
/** Less of a message than this tells nothing. */
const SHORTEST_EXCERPT = 400;

/** The newest entries that fit, oldest first. It says what it leaves out. */
export function transcriptOf(entries: readonly string[]): string {
  const kept: string[] = [];
  let [room, left] = [LONGEST_TRANSCRIPT, entries.length];
  while (left > 0 && room >= Math.min(entries[left - 1]!.length, SHORTEST_EXCERPT)) {
    const entry = excerptOf(entries[--left]!, room);
    kept.unshift(entry);
    room -= entry.length + 2;
  }
  if (left > 0) kept.unshift(`[${left} earlier ${left === 1 ? 'message is' : 'messages are'} left out.]`);
  return kept.join('\n\n');
}

/** Its beginning and its end. */
function excerptOf(text: string, length: number): string {
  if (text.length <= length) return text;
  const half = Math.floor(length / 2);
  const [start, end] = [head(text, half), text.slice(head(text, text.length - half).length)];
  return `${start}\n[${text.length - start.length - end.length} characters are left out.]\n${end}`;
}
