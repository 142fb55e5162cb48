import type { Output, Passage } from '@world/sdk';

/** Takes whatever a plugin gave, typed or not. */
export function passagesOf(output: Output | undefined): Passage[] {
  const parts = (Array.isArray(output) ? output : [output ?? '']) as (string | Passage)[];
  return parts.map((part) => {
    if (typeof part === 'string') return { text: part };
    if (typeof part?.text !== 'string') return { text: JSON.stringify(part) ?? '' };
    const outside = part.outside ? String(part.outside) : undefined;
    return { text: part.text, outside, aside: part.aside ? true : undefined };
  });
}

export function textOf(passages: readonly Passage[]): string {
  return passages.map(({ text }) => text).join('');
}

/** The passages that hold these characters of the whole. */
export function slicePassages(passages: readonly Passage[], start: number, end = Infinity): Passage[] {
  const slice: Passage[] = [];
  let offset = 0;
  for (const { text: whole, outside, aside } of passages) {
    const text = whole.slice(Math.max(start - offset, 0), Math.max(end - offset, 0));
    if (text) slice.push({ text, outside, aside });
    offset += whole.length;
  }
  return slice;
}
