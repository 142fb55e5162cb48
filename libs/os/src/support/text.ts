import type { Output, Passage } from '@world/sdk';

/** At most `length` characters, never ending in half of one. */
export function head(text: string, length: number): string {
  if (text.length <= length) return text;
  return text.slice(0, (text.codePointAt(length - 1) ?? 0) > 0xffff ? length - 1 : length);
}

export function shorten(text: string, length: number): string {
  return text.length <= length ? text : `${head(text, length - 1)}…`;
}

export function oneLine(text: string, length: number): string {
  return shorten(
    head(text, length * 2)
      .replace(/\s+/g, ' ')
      .trim(),
    length,
  );
}

export function listOf<Item>(given: Item | readonly Item[] | null | undefined): readonly Item[] {
  if (given === undefined || given === null) return [];
  return Array.isArray(given) ? (given as Item[]) : [given as Item];
}

/** Takes whatever a plugin gave, typed or not. */
export function passagesOf(output: Output | undefined): Passage[] {
  return listOf<string | Passage>(output).map((part) => {
    if (typeof part === 'string') return { text: part };
    if (typeof part?.text !== 'string') return { text: JSON.stringify(part) ?? '' };
    return part.outside ? { text: part.text, outside: String(part.outside) } : { text: part.text };
  });
}

export function textOf(passages: readonly Passage[]): string {
  return passages.map(({ text }) => text).join('');
}

/** The passages that hold these characters of the whole. */
export function slicePassages(passages: readonly Passage[], start: number, end = Infinity): Passage[] {
  const slice: Passage[] = [];
  let offset = 0;
  for (const { text: whole, outside } of passages) {
    const text = whole.slice(Math.max(start - offset, 0), Math.max(end - offset, 0));
    if (text) slice.push(outside ? { text, outside } : { text });
    offset += whole.length;
  }
  return slice;
}

/** `2026-12-25 09:30 UTC` */
export function formatTime(time: number): string {
  return `${new Date(time).toISOString().slice(0, 16).replace('T', ' ')} UTC`;
}

export function formatDuration(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  if (seconds < 120) return `${seconds} s`;
  return seconds < 7200 ? `${Math.ceil(seconds / 60)} min` : `${Math.round(seconds / 3600)} h`;
}
