import {
  type Block,
  type Box,
  enclosing,
  holds,
  isHeading,
  isMostlyLinks,
  outwards,
  type Span,
  totalsOf,
} from './boxes';
import { isFurniture, isInLandmark, partOf } from './furniture';
import { PHRASES } from './phrases';
import type { Role } from './roles';
import { best, type Survey } from './survey';

const MAX_SIMPLE_TEMPLATES = 12;
const SHORT_PAGE_LENGTH = 1500;
const MAX_PREFACE_LENGTH = 1000;
const MIN_INDEX_LINKS = 4;
const PROMOTIONS: Role[] = [
  'advert',
  'signup',
  'sharing',
  'related',
  'consent',
  'overlay',
  'form',
  'contents',
];

/** A page, with what is kept of it so far. */
interface Draft {
  page: Survey;
  /** The blocks that are not furniture. */
  plain: Block[];
  isKept: (index: number) => boolean;
  keptIn: (span: Span) => number;
}

/** Gives blocks that a reader needs, whatever their scores. */
type Safeguard = (draft: Draft) => Block[];

export const SAFEGUARDS: Safeguard[] = [
  simplePage,
  indexLinks,
  contents,
  codeAndTables,
  wholeDocument,
  sentences,
  wholeLists,
  headings,
];

/** Adds to the model's choice what a good mean score could do without, but an agent could not. */
export function withSafeguards(page: Survey, chosen: boolean[], safeguards = SAFEGUARDS): boolean[] {
  const kept = page.blocks.map(
    (block) => chosen[block.index]! && !(isSimple(page) && isInLandmark(page, block)),
  );
  const plain = page.blocks.filter((block) => !isFurniture(page, block));
  for (const safeguard of safeguards) {
    const keptIn = totalsOf(page.blocks, ({ index, counts }) => (kept[index] ? counts.length : 0));
    for (const { index } of safeguard({ page, plain, keptIn, isKept: (index) => kept[index] ?? false }))
      kept[index] = true;
  }
  return kept;
}

/** A news story or a blog post is pruned more tightly, unless it has code. */
const isStory = ({ metadata, blocks }: Survey) =>
  metadata.type === 'article' && !blocks.some(({ box }) => box.tag === 'pre');

/** The model learnt from elaborate pages. A simple one has few kinds of block, and its tags can be trusted. */
function isSimple({ root, templateCount }: Survey): boolean {
  return templateCount <= MAX_SIMPLE_TEMPLATES * (root.counts.length > SHORT_PAGE_LENGTH ? 1 : 2);
}

/** There is little to save on a simple page, and any line may be the one that is wanted. */
function simplePage({ page, plain }: Draft): Block[] {
  return isSimple(page) ? plain.filter((block) => !isCredit(page, block)) : [];
}

/** A page with no more prose than a preface is there for its longest list of links. */
function indexLinks({ page, plain, isKept }: Draft): Block[] {
  const prose = page.blocks.reduce((sum, { index, counts }) => sum + (isKept(index) ? counts.prose : 0), 0);
  if (prose > MAX_PREFACE_LENGTH) return [];
  const listOf = ({ index }: Block) => page.templates[index]!;
  const links = plain.filter(
    (block) => block.index > (page.title?.index ?? -1) && isMostlyLinks(block.counts),
  );
  const longest = best(links, (block) =>
    listOf(block).counts.links < MIN_INDEX_LINKS ? 0 : listOf(block).counts.linked,
  );
  return longest ? links.filter((block) => listOf(block) === listOf(longest)) : [];
}

/** A manual's table of contents is the way to its other pages. */
function contents({ page, plain }: Draft): Block[] {
  if (isStory(page)) return [];
  return plain.filter((block) => {
    const { counts } = partOf(page, block, 'contents') ?? {};
    return counts && counts.linked > counts.length / 2;
  });
}

function codeAndTables({ page, plain }: Draft): Block[] {
  const isOfControls = (block: Block) => partOf(page, block, 'navigation') ?? partOf(page, block, '<form>');
  return plain.filter(
    (block) => block.box.tag === 'pre' || (block.box.tag === 'table' && !isOfControls(block)),
  );
}

/**
 * Where nearly all of one box is content, a part in the middle of it is too, whatever its name. In a manual, the
 * short lines and the links are as well.
 */
function wholeDocument({ page, plain, keptIn }: Draft): Block[] {
  const hasMost = (box: Box) => keptIn(box) > 0.9 * keptIn(page.root);
  let core = page.root;
  for (let inner: Box | undefined = core; inner; inner = core.children.find(hasMost)) core = inner;
  if (isStory(page) || keptIn(core) < 0.75 * core.counts.length) return [];
  const blocks = page.blocks.slice(core.start, core.end).filter((block) => !isCredit(page, block));
  const isManual = core.roles.has('documentation') || blocks.some(({ box }) => box.tag === 'pre');
  const isPlain = new Set(plain);
  return blocks.filter((block) =>
    isPlain.has(block)
      ? isManual
      : isAmidKept(block, core, keptIn) && !isInLandmark(page, block) && !isPromotion(page, block),
  );
}

/** A sentence among kept paragraphs stays, even if its class or id is one that furniture often has. */
function sentences({ page, keptIn }: Draft): Block[] {
  const mayEndText = !isStory(page);
  return page.blocks.filter((block) => {
    const { text, counts, box } = block;
    if (keptIn(box) > 0 || !PHRASES.sentence.test(text) || isMostlyLinks(counts)) return false;
    if (isInLandmark(page, block) || isPromotion(page, block) || isCredit(page, block)) return false;
    if ([PHRASES.pointer, PHRASES.credit, PHRASES.byline].some((phrase) => phrase.test(text))) return false;
    const flow = outwards(box, (one) => keptIn(one) > 0);
    if (keptIn(flow) < 0.6 * flow.counts.length) return false;
    return isAmidKept(block, flow, keptIn) || (mayEndText && box.tag === 'p' && enclosing(box, 1) === flow);
  });
}

function wholeLists({ page, keptIn }: Draft): Block[] {
  return page.blocks.filter(({ box, roles }) => {
    const list = roles.get('list');
    return list && ['li', 'dt', 'dd'].includes(box.tag) && keptIn(list) >= list.counts.length / 2;
  });
}

/** The title stays, and so does each later heading that leads straight to something kept. */
function headings({ page: { blocks, title }, isKept }: Draft): Block[] {
  const found = title ? [title] : [];
  for (let index = blocks.length - 2; index > (title?.index ?? -1); index--) {
    const [{ box }, next] = [blocks[index]!, blocks[index + 1]!];
    const endsSection = isHeading(next.box) && next.box.tag <= box.tag;
    if (isHeading(box) && !endsSection && (isKept(next.index) || found.at(-1) === next))
      found.push(blocks[index]!);
  }
  return found;
}

function isAmidKept({ index }: Block, { start, end }: Span, keptIn: Draft['keptIn']): boolean {
  return (
    holds({ start, end }, index) && keptIn({ start, end: index }) > 0 && keptIn({ start: index + 1, end }) > 0
  );
}

/** A box that is named like a promotion is one only if it has something to click, or says so. */
function isPromotion(page: Survey, block: Block): boolean {
  return PROMOTIONS.some((role) => {
    const { counts } = partOf(page, block, role) ?? {};
    if (!counts || counts.length > page.root.counts.length / 2) return false;
    return (
      counts.controls > 0 ||
      isMostlyLinks(counts) ||
      PHRASES.appeal.test(block.text) ||
      /^advert/i.test(block.text)
    );
  });
}

/** Who wrote the text or took its pictures. In a thread, where there is a name for each post, they are content. */
function isCredit(page: Survey, block: Block): boolean {
  if (isStory(page) && partOf(page, block, 'caption')) return true;
  return Boolean(partOf(page, block, 'byline')) && page.templates[block.index]!.blocks === 1;
}
