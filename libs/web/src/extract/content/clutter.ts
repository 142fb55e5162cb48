import { type Block, type Box, sizeOf } from './boxes';
import { isCredit, isInLandmark, isInMenu } from './boilerplate';
import { PHRASES } from './phrases';
import type { PageAnalysis, Template } from './page-analysis';

const MIN_REPEATED_BUTTONS = 3;
const MAX_COPY_BLOCKS = 30;

/** Takes from the model's choice what is plainly not wanted, but too short for the model to have learnt. */
export function withoutClutter(page: PageAnalysis, chosen: boolean[]): boolean[] {
  const { isSimple, isStory, hasCode } = page.kind;
  const isButton = repeatedButtons(page);
  const copies = isSimple || hasCode ? new Set() : copiesIn(page, chosen);
  const isClutter = (block: Block) =>
    (isSimple && (isInLandmark(page, block) || isInMenu(page, block))) ||
    (!hasCode && isCredit(page, block)) ||
    (isStory && block.counts.linked > 0 && PHRASES.pointer.test(block.text)) ||
    isButton(block) ||
    copies.has(page.surroundings[0]![block.index]!);
  return page.blocks.map((block) => chosen[block.index]! && !isClutter(block));
}

/** Such as "Quick view" on every card of a list. */
function repeatedButtons({ blocks, templates }: PageAnalysis): (block: Block) => boolean {
  const texts = new Map<Template, Set<string>>();
  templates.forEach((template, index) =>
    texts.set(template, (texts.get(template) ?? new Set<string>()).add(blocks[index]!.text)),
  );
  return ({ index, counts }) => {
    const template = templates[index]!;
    const isControl = counts.inControls + counts.jumps > counts.length / 2;
    return isControl && template.blocks >= MIN_REPEATED_BUTTONS && texts.get(template)!.size === 1;
  };
}

/**
 * Pages often have a part twice, for wide and narrow screens or for a carousel. But two items of one list may well
 * have the same price or say the same, so those count as copies only if they have the same heading.
 */
function copiesIn({ blocks, surroundings, templates }: PageAnalysis, chosen: boolean[]): Set<Box> {
  const originals = new Map<string, Box>();
  const isCopy = (box: Box) => {
    const { start, end, counts } = box;
    if (sizeOf(box) > MAX_COPY_BLOCKS || !chosen.slice(start, end).includes(true)) return false;
    const text = blocks.slice(start, end).reduce((all, block) => `${all}\n${block.text}`, '');
    const original = originals.get(text);
    if (!original) originals.set(text, box);
    return (
      original &&
      (counts.headings > 0 || (counts.prose > 0 && templates[original.start] !== templates[start]))
    );
  };
  return new Set([...new Set(surroundings[0])].filter(isCopy));
}
