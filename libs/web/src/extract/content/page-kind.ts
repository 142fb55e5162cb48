import type { Metadata } from '../head';
import type { Block, Box } from './boxes';

const MAX_SIMPLE_TEMPLATES = 12;
const SHORT_PAGE_LENGTH = 1500;

export interface PageKind {
  /** It has few kinds of block. The model learnt from elaborate pages, so here the page's own tags count for more. */
  isSimple: boolean;
  hasCode: boolean;
  /** It calls itself an article, as news and blogs do, and has no code. It is pruned more tightly. */
  isStory: boolean;
}

export function kindOf(root: Box, blocks: Block[], templates: number, metadata: Metadata): PageKind {
  const hasCode = blocks.some(({ box }) => box.tag === 'pre');
  const isShort = root.counts.length <= SHORT_PAGE_LENGTH;
  return {
    isSimple: templates <= MAX_SIMPLE_TEMPLATES * (isShort ? 2 : 1),
    hasCode,
    isStory: metadata.type === 'article' && !hasCode,
  };
}
