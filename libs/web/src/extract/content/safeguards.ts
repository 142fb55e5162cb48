import {
  type Block,
  type Box,
  enclosing,
  isHeading,
  isMostlyLinks,
  outwards,
  type Span,
  totalsOf,
} from './boxes';
import { isCredit, isFurniture, isInLandmark, isPromotion, partOf } from './furniture';
import { PHRASES } from './phrases';
import { best, type Survey, type Template } from './survey';

const MAX_PREFACE_LENGTH = 1000;
const MIN_INDEX_LINKS = 4;
const OFFER_BLOCKS = 15;
const STOCK = /\b(?:in|out of) stock|sold out|\bonly \d+ left/i;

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

/** In order: each sees what those before it have added. */
const SAFEGUARDS: Safeguard[] = [
  simplePage,
  indexLinks,
  contents,
  codeAndTables,
  wholeDocument,
  sentences,
  posters,
  offer,
  wholeLists,
  headings,
];

/** Adds to the model's choice what a good mean score could do without, but an agent could not. */
export function withSafeguards(page: Survey, chosen: boolean[]): boolean[] {
  const kept = [...chosen];
  const plain = page.blocks.filter((block) => !isFurniture(page, block));
  for (const safeguard of SAFEGUARDS) {
    const keptIn = totalsOf(page.blocks, ({ index, counts }) => (kept[index] ? counts.length : 0));
    const isKept = (index: number) => kept[index] ?? false;
    for (const { index } of safeguard({ page, plain, keptIn, isKept })) kept[index] = true;
  }
  return kept;
}

/** There is little to save on a simple page, and any line may be the one that is wanted. */
function simplePage({ page, plain }: Draft): Block[] {
  return page.kind.isSimple ? plain.filter((block) => !isCredit(page, block)) : [];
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
  if (page.kind.isStory) return [];
  return plain.filter((block) => {
    const { counts } = partOf(page, block, 'contents') ?? {};
    return counts && counts.linked > counts.length / 2 && !partOf(page, block, 'navigation');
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
  if (page.kind.isStory || keptIn(core) < 0.75 * core.counts.length) return [];
  const blocks = page.blocks.slice(core.start, core.end);
  const isManual = core.roles.has('documentation') || blocks.some(({ box }) => box.tag === 'pre');
  const isPlain = new Set(plain);
  return blocks.filter((block) => {
    if (isPlain.has(block)) return isManual && (!isCredit(page, block) || page.metadata.type !== 'article');
    const isNote = isManual && partOf(page, block, '<aside>');
    if ((isInLandmark(page, block) && !isNote) || isPromotion(page, block)) return false;
    return isAmidKept(block, core, keptIn) || (isNote && block.roles.has('reference'));
  });
}

/** A sentence among kept paragraphs stays, even if its class or id is one that furniture often has. */
function sentences({ page, keptIn }: Draft): Block[] {
  return page.blocks.filter((block) => {
    const { text, counts, box } = block;
    if (keptIn(box) > 0 || !PHRASES.sentence.test(text) || isMostlyLinks(counts)) return false;
    if (isInLandmark(page, block) || isPromotion(page, block)) return false;
    if (page.kind.isStory && partOf(page, block, 'caption')) return false;
    if ([PHRASES.pointer, PHRASES.credit, PHRASES.byline].some((phrase) => phrase.test(text))) return false;
    const flow = outwards(box, (one) => keptIn(one) > 0);
    if (keptIn(flow) < 0.6 * flow.counts.length) return false;
    if (isAmidKept(block, flow, keptIn)) return true;
    return !page.kind.isStory && box.tag === 'p' && enclosing(box, 1) === flow && !isCredit(page, block);
  });
}

/** A list is kept whole or not at all, and so is each field of a row of cards. */
function wholeLists({ page, isKept, keptIn }: Draft): Block[] {
  const votes = new Map<Template, number>();
  page.templates.forEach((template, index) =>
    votes.set(template, (votes.get(template) ?? 0) + Number(isKept(index))),
  );
  return page.blocks.filter(({ box, roles, index }) => {
    const [list, template] = [roles.get('list'), page.templates[index]!];
    if (list && ['li', 'dt', 'dd'].includes(box.tag)) return keptIn(list) >= list.counts.length / 2;
    return template.counts.prose === 0 && votes.get(template)! > template.blocks / 2;
  });
}

/** In a thread, it matters who wrote each post. */
function posters({ page, keptIn }: Draft): Block[] {
  const named = new Set<Box>();
  return page.blocks.filter((block) => {
    const { box, counts, index, roles } = block;
    if (!roles.has('byline') || counts.prose > 0 || page.templates[index]!.blocks < 2) return false;
    const post = outwards(box, (one) => one.counts.prose > 0 || keptIn(one) > counts.length);
    if (named.has(post) || page.twinsOf(post) < 2 || keptIn(post) === 0) return false;
    named.add(post);
    return true;
  });
}

/** A product's price, and whether it is in stock, stand near its name. */
function offer({ page, plain }: Draft): Block[] {
  const { title } = page;
  if (!title || page.kind.isStory) return [];
  const near = plain.filter(
    ({ index, counts }) => counts.prose === 0 && index > title.index && index <= title.index + OFFER_BLOCKS,
  );
  return [PHRASES.price, STOCK].flatMap((phrase) => near.find(({ text }) => phrase.test(text)) ?? []);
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
  return keptIn({ start, end: index }) > 0 && keptIn({ start: index + 1, end }) > 0;
}
