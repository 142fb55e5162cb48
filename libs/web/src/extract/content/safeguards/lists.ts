import { type Block, type Box, outwards, totalsOf } from '../boxes';
import { isInMenu, partOf } from '../boilerplate';
import { PHRASES } from '../phrases';
import { best, type PageAnalysis, type Template } from '../page-analysis';
import type { Draft } from './draft';

const MAX_PREFACE_LENGTH = 1000;
const MIN_INDEX_LINKS = 4;
const MIN_CATALOGUE_ITEMS = 12;
const MAX_PRICES_OF_ITEM = 6;
const OFFER_BLOCKS = 15;
const STOCK = /\b(?:in|out of) stock|sold out|\bonly \d+ left/i;

/** A page with no more prose than a preface is there for its longest list of links. */
export function indexLinks({ page, plain, isKept }: Draft): Block[] {
  const prose = page.blocks.reduce((sum, { index, counts }) => sum + (isKept(index) ? counts.prose : 0), 0);
  if (prose > MAX_PREFACE_LENGTH / (page.kind.isStory ? 3 : 1)) return [];
  const links = plain.filter(
    ({ index, counts }) => index > (page.title?.index ?? -1) && counts.linked > counts.length / 2,
  );
  return longestList(page, links, MIN_INDEX_LINKS);
}

/** A shop's long list of items keeps each one's link and price, however much prose stands around it. */
export function catalogue({ page, plain }: Draft): Block[] {
  if (page.kind.isStory || page.metadata.type === 'product') return [];
  const isPrice = ({ text, counts }: Block) => counts.prose === 0 && PHRASES.price.test(text);
  const prices = totalsOf(page.blocks, (block) => Number(isPrice(block)));
  const itemOf = ({ box }: Block) => outwards(box, (one) => prices(one) > 0);
  const isItem = (box: Box) => prices(box) <= MAX_PRICES_OF_ITEM && page.twinsOf(box) >= MIN_CATALOGUE_ITEMS;
  const links = plain.filter(
    (block) => block.counts.linked && !block.roles.has('slider') && isItem(itemOf(block)),
  );
  return longestList(page, links, MIN_CATALOGUE_ITEMS).flatMap((name) => {
    const { start, end } = itemOf(name);
    return [name, ...page.blocks.slice(start, end).filter(isPrice).slice(0, 1)];
  });
}

/** Those of the links that one template made, for the template with the most different text. */
function longestList({ templates }: PageAnalysis, links: Block[], fewest: number): Block[] {
  const lists = new Map<Template, Block[]>();
  for (const link of links) {
    const template = templates[link.index]!;
    if (!lists.get(template)?.push(link)) lists.set(template, [link]);
  }
  const isLong = (list: Block[]) =>
    list.reduce((sum, { counts }) => sum + Math.max(1, counts.links), 0) >= fewest;
  const lengthOf = (list: Block[]) => [...new Set(list.map(({ text }) => text))].join('').length;
  return best([...lists.values()].filter(isLong), lengthOf) ?? [];
}

/** A manual's table of contents is the way to its other pages. */
export function contents({ page, plain }: Draft): Block[] {
  if (page.kind.isStory) return [];
  return plain.filter((block) => {
    const { counts } = partOf(page, block, 'contents') ?? {};
    return counts && counts.linked > counts.length / 2 && !partOf(page, block, 'navigation');
  });
}

/** In a thread, it matters who wrote each post. */
export function posters({ page, keptIn }: Draft): Block[] {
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
export function offer({ page, plain }: Draft): Block[] {
  const { title } = page;
  if (!title || page.kind.isStory) return [];
  const near = plain.filter(
    ({ index, counts }) => counts.prose === 0 && index > title.index && index <= title.index + OFFER_BLOCKS,
  );
  return [PHRASES.price, STOCK].flatMap((phrase) => near.find(({ text }) => phrase.test(text)) ?? []);
}

/** A list is kept whole or not at all, and so is each field of a row of cards or posts. */
export function wholeLists({ page, isKept, keptIn }: Draft): Block[] {
  const votes = new Map<Template, number>();
  page.templates.forEach((template, index) =>
    votes.set(template, (votes.get(template) ?? 0) + Number(isKept(index))),
  );
  return page.blocks.filter((block) => {
    const { box, roles, index } = block;
    const [list, template] = [roles.get('list'), page.templates[index]!];
    if (list && ['li', 'dt', 'dd'].includes(box.tag) && keptIn(list) >= list.counts.length / 2) return true;
    // A story's paragraphs share a template with the notes that follow them.
    const isField = template.counts.prose === 0 || !page.kind.isStory;
    return isField && votes.get(template)! > template.blocks / 5 && !isInMenu(page, block);
  });
}
