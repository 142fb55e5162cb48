import type { Metadata } from '../head';
import {
  type Block,
  type Box,
  enclosing,
  holds,
  isHeading,
  outwards,
  sizeOf,
  type Span,
  totalsOf,
} from './boxes';
import { Counts } from './counts';
import { ABSENT, share } from './features';
import type { Layout } from './layout';
import { kindOf, type PageKind } from './page-kind';

/** Blocks that one template made: they have the same tags and classes all the way up. */
export interface Template {
  blocks: number;
  counts: Counts;
}

const SELDOM_THE_ARTICLE = ['comment', 'footer', 'overlay', 'consent'] as const;

/** What must be known of the whole page to judge one block. Its arrays have an entry for each block. */
export class PageAnalysis {
  readonly root: Box;
  readonly blocks: Block[];
  readonly kind: PageKind;
  /** The heading that is most like the page's title. */
  readonly title?: Block;
  /** The box with the most paragraphs side by side. */
  readonly article: Box;
  readonly templates: Template[];
  /** The heading that each block stands under. */
  readonly headings: (Block | undefined)[];
  /** For three levels outwards, the box around each block that holds more than the level before. */
  readonly surroundings: Box[][];
  readonly lengthOf: (span: Span) => number;
  private readonly paragraphs: Map<Box, number>;
  private readonly twins: Map<Box, number>;

  constructor(
    { root, blocks, elements }: Layout,
    readonly metadata: Metadata,
  ) {
    const boxes = [...elements.keys()];
    [this.root, this.blocks] = [root, blocks];
    this.lengthOf = totalsOf(blocks, ({ counts }) => counts.length);
    this.templates = templatesOf(blocks, boxes);
    this.kind = kindOf(root, blocks, new Set(this.templates).size, metadata);
    this.twins = countTwins(boxes);
    this.paragraphs = countParagraphs(blocks);
    this.article = best([...this.paragraphs.keys()], (box) => this.paragraphsIn(box)) ?? root;

    const likeness = likenessTo(metadata.title);
    const headings = blocks.filter(({ box }) => isHeading(box));
    this.title = best(headings, ({ text, box }) => likeness(text) + (box.tag === 'h1' ? 0.5 : -0.3));
    let heading: Block | undefined;
    this.headings = blocks.map((block) => (heading = isHeading(block.box) ? block : heading));

    const widen = (boxes: Box[]) => boxes.map((box) => enclosing(box, sizeOf(box)));
    const nearest = blocks.map(({ box }) => enclosing(box, 1));
    this.surroundings = [nearest, widen(nearest), widen(widen(nearest))];
  }

  /** How much of the page's text is in a span. */
  shareOf(span: Span | undefined): number {
    return span ? share(this.lengthOf(span), this.root.counts.length) : ABSENT;
  }

  holdsTitle(box: Box): boolean {
    return holds(box, this.title?.index);
  }

  /** The length of the paragraphs directly in a box, and half of those one level down. */
  paragraphsIn(box: Box): number {
    return this.paragraphs.get(box) ?? 0;
  }

  /** How many look alike among a box and its siblings, whatever wraps each of them. */
  twinsOf(box: Box): number {
    return this.twins.get(outwards(box, ({ parent }) => sizeOf(parent!) > sizeOf(box))) ?? 1;
  }
}

/** Gives how far a text has the same words as `model`, from 0 to 1. */
export function likenessTo(model: string): (text: string) => number {
  const wordsOf = (text: string) =>
    new Set(
      text
        .slice(0, 300)
        .toLowerCase()
        .match(/\p{Script=Han}|[\p{L}\p{N}]+/gu),
    );
  const wanted = wordsOf(model);
  return (text) => {
    const words = wordsOf(text);
    let shared = 0;
    for (const word of words) if (wanted.has(word)) shared++;
    return share(2 * shared, words.size + wanted.size);
  };
}

function templatesOf(blocks: Block[], boxes: Box[]): Template[] {
  const byPath = new Map<string, Template & { id: number }>();
  const byBox = new Map<Box | undefined, Template & { id: number }>();
  for (const box of boxes) {
    const path = `${byBox.get(box.parent)?.id} ${box.signature}`;
    if (!byPath.has(path)) byPath.set(path, { id: byPath.size, blocks: 0, counts: new Counts() });
    byBox.set(box, byPath.get(path)!);
  }
  return blocks.map(({ box, counts }) => {
    const template = byBox.get(box)!;
    template.blocks++;
    template.counts.add(counts);
    return template;
  });
}

function countTwins(boxes: Box[]): Map<Box, number> {
  const twins = new Map<Box, number>();
  for (const box of boxes.filter(({ children }) => children.length > 1)) {
    const children = box.children.filter((child) => sizeOf(child) > 0);
    const alike = new Map<string, number>();
    for (const { signature } of children) alike.set(signature, (alike.get(signature) ?? 0) + 1);
    for (const child of children) twins.set(child, alike.get(child.signature)!);
  }
  return twins;
}

function countParagraphs(blocks: Block[]): Map<Box, number> {
  const lengths = new Map<Box, number>();
  const add = (box: Box, length: number) => lengths.set(box, (lengths.get(box) ?? 0) + length);
  for (const { box, counts, roles } of blocks) {
    const length = counts.prose * (SELDOM_THE_ARTICLE.some((role) => roles.has(role)) ? 0.3 : 1);
    const parent = enclosing(box, 1);
    add(parent, length);
    add(enclosing(parent, sizeOf(parent)), length / 2);
  }
  return lengths;
}

/** The first item with the highest score, if that is above zero. */
export function best<Item>(items: Item[], scoreOf: (item: Item) => number): Item | undefined {
  let [found, highest]: [Item | undefined, number] = [undefined, 0];
  for (const item of items) {
    const score = scoreOf(item);
    if (score > highest) [found, highest] = [item, score];
  }
  return found;
}
