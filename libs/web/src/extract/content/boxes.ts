import type { Counts } from './counts';
import type { Role } from './roles';

/** The blocks from `start` up to `end`. */
export interface Span {
  start: number;
  end: number;
}

/** An element that is not part of a line of text. */
export interface Box extends Span {
  tag: string;
  /** Its tag and first class, which are the same for all that one template made. */
  signature: string;
  parent?: Box;
  children: Box[];
  counts: Counts;
  /** The nearest box that has each role, from this one outwards. */
  roles: ReadonlyMap<Role, Box>;
}

/** What is kept or left out as one: a paragraph, a heading, a list item, a table of data or some code. */
export interface Block {
  index: number;
  box: Box;
  text: string;
  counts: Counts;
  /** Those of its box, and of any inline element that holds most of it. */
  roles: Box['roles'];
}

export const isHeading = ({ tag }: Box): boolean => /^h[1-6]$/.test(tag);
export const sizeOf = ({ start, end }: Span): number => end - start;
export const holds = ({ start, end }: Span, index = -1): boolean => start <= index && index < end;
export const isMostlyLinks = ({ linked, jumps, length }: Counts): boolean => linked + jumps > length / 2;

/** The nearest box that passes a test, from this one outwards, or else the page's. */
export function outwards(box: Box, test: (box: Box) => boolean): Box {
  while (box.parent && !test(box)) box = box.parent;
  return box;
}

/** The nearest box with more than so many blocks. Mere wrappers are passed over. */
export const enclosing = (box: Box, blocks: number): Box => outwards(box, (one) => sizeOf(one) > blocks);

/** The smallest box that holds both a block and the one at `index`. */
export const boxAround = ({ box }: Block, index: number): Box => outwards(box, (one) => holds(one, index));

/** Sums a measure of the blocks once, and then gives its total over any span at no cost. */
export function totalsOf(blocks: Block[], measure: (block: Block) => number): (span: Span) => number {
  const sums = [0];
  for (const block of blocks) sums.push(sums[block.index]! + measure(block));
  return ({ start, end }) => sums[Math.min(end, blocks.length)]! - sums[Math.max(0, start)]!;
}
