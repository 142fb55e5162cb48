import { type Block, type Box, isHeading, isMostlyLinks, outwards, sizeOf, type Span } from '../boxes';
import { isCredit, isBoilerplate, isInLandmark, isPromotion, partOf } from '../boilerplate';
import { PHRASES } from '../phrases';
import type { PageAnalysis } from '../page-analysis';
import type { Draft } from './draft';

/** There is little to save on a simple page, and any line may be the one that is wanted. */
export function simplePage({ page, plain }: Draft): Block[] {
  return page.kind.isSimple ? plain.filter((block) => !isCredit(page, block)) : [];
}

export function codeAndTables({ page, plain }: Draft): Block[] {
  const isOfControls = (block: Block) => partOf(page, block, 'navigation') ?? partOf(page, block, '<form>');
  return plain.filter(
    (block) => block.box.tag === 'pre' || (block.box.tag === 'table' && !isOfControls(block)),
  );
}

/**
 * Where nearly all of one box is content, a part in the middle of it is too, whatever its name. In a manual, the
 * short lines and the links are as well.
 */
export function wholeDocument({ page, isPlain, keptIn }: Draft): Block[] {
  const hasMost = (box: Box) => keptIn(box) > 0.9 * keptIn(page.root);
  let core = page.root;
  for (let inner: Box | undefined = core; inner; inner = core.children.find(hasMost)) core = inner;
  if (page.kind.isStory || keptIn(core) < 0.75 * core.counts.length) return [];
  const blocks = page.blocks.slice(core.start, core.end);
  const isManual = core.roles.has('documentation') || blocks.some(({ box }) => box.tag === 'pre');
  return blocks.filter((block) => {
    if (isPlain[block.index]) return isManual && (!isCredit(page, block) || page.metadata.type !== 'article');
    const isNote = isManual && partOf(page, block, '<aside>');
    if ((isInLandmark(page, block) && !isNote) || isPromotion(page, block)) return false;
    return isAmidKept(block, core, keptIn) || (isNote && block.roles.has('reference'));
  });
}

/** A sentence among kept paragraphs stays, even if its class or id is one that boilerplate often has. */
export function sentences({ page, keptIn }: Draft): Block[] {
  return page.blocks.filter((block) => {
    const { text, counts, box } = block;
    if (keptIn(box) > 0 || !PHRASES.sentence.test(text) || isMostlyLinks(counts)) return false;
    if (isInLandmark(page, block) || isPromotion(page, block)) return false;
    if (page.kind.isStory && partOf(page, block, 'caption')) return false;
    if ([PHRASES.pointer, PHRASES.credit, PHRASES.byline].some((phrase) => phrase.test(text))) return false;
    const flow = outwards(box, (one) => keptIn(one) > 0);
    if (keptIn(flow) < 0.6 * flow.counts.length) return false;
    return isAmidKept(block, flow, keptIn) || mayEndText(page, block, flow);
  });
}

/** A last paragraph or section of plain text may be content. A note on the author or a list of comments is not. */
function mayEndText(page: PageAnalysis, block: Block, flow: Box): boolean {
  const part = outwards(block.box, (box) => box.parent === flow);
  const { links, images, controls } = part.counts;
  if (block.box.tag !== 'p' || images + controls > 0 || isCredit(page, block)) return false;
  if (sizeOf(part) > 1 && (links > 0 || partOf(page, block, 'comment'))) return false;
  // A story often ends with notes that the model rightly drops, so there it is only a name that is overruled.
  const mustBeNamed = page.kind.isStory || sizeOf(part) > 1;
  return !mustBeNamed || (links === 0 && isBoilerplate(page, block));
}

/** A quotation keeps its source. */
export function wholeQuotes({ page, keptIn }: Draft): Block[] {
  return page.blocks.filter(({ roles }) => {
    const quote = roles.get('quote');
    return quote?.tag === 'blockquote' && keptIn(quote) > quote.counts.length / 3;
  });
}

/** The title stays, and so does each later heading that leads straight to something kept. */
export function headings({ page: { blocks, title }, isKept }: Draft): Block[] {
  const found = title ? [title] : [];
  for (let index = blocks.length - 2; index > (title?.index ?? -1); index--) {
    const [{ box }, next] = [blocks[index]!, blocks[index + 1]!];
    const endsSection = isHeading(next.box) && next.box.tag <= box.tag;
    if (isHeading(box) && !endsSection && (isKept(next.index) || found.at(-1) === next)) {
      found.push(blocks[index]!);
    }
  }
  return found;
}

function isAmidKept({ index }: Block, { start, end }: Span, keptIn: Draft['keptIn']): boolean {
  return keptIn({ start, end: index }) > 0 && keptIn({ start: index + 1, end }) > 0;
}
