import type { Output, Passage } from '@world/sdk';

/** Takes whatever a plugin gave, typed or not. */
export function passagesOf(output: Output | undefined): Passage[] {
  return [output ?? []].flat().map((part) => {
    if (typeof part === 'string') return { text: part };
    if (typeof part?.text !== 'string') return { text: JSON.stringify(part) ?? '' };
    const { text, outside, aside } = part;
    return { text, ...(outside && { outside: String(outside) }), ...(aside && { aside: true }) };
  });
}

export function textOf(passages: readonly Passage[]): string {
  return passages.map(({ text }) => text).join('');
}

/** The passages that hold these characters of the whole. */
export function slicePassages(passages: readonly Passage[], start: number, end = Infinity): Passage[] {
  const slice: Passage[] = [];
  let offset = 0;
  for (const passage of passages) {
    const text = passage.text.slice(Math.max(start - offset, 0), Math.max(end - offset, 0));
    if (text) slice.push({ ...passage, text });
    offset += passage.text.length;
  }
  return slice;
}
