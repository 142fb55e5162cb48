import { type Block, totalsOf } from '../boxes';
import type { PageAnalysis } from '../page-analysis';
import type { Draft } from './draft';
import { catalogue, contents, indexLinks, offer, posters, wholeLists } from './lists';
import { codeAndTables, headings, sentences, simplePage, wholeDocument, wholeQuotes } from './text';

/** Each gives blocks to keep, and sees what those before it have added. */
const SAFEGUARDS: ((draft: Draft) => Block[])[] = [
  simplePage,
  indexLinks,
  catalogue,
  contents,
  codeAndTables,
  wholeDocument,
  sentences,
  wholeQuotes,
  posters,
  offer,
  wholeLists,
  headings,
];

/** Adds blocks that an agent needs, but that weigh too little in training for the model to keep them. */
export function withSafeguards(page: PageAnalysis, chosen: boolean[], isPlain: boolean[]): boolean[] {
  const kept = [...chosen];
  const plain = page.blocks.filter(({ index }) => isPlain[index]);
  for (const safeguard of SAFEGUARDS) {
    const keptIn = totalsOf(page.blocks, ({ index, counts }) => (kept[index] ? counts.length : 0));
    const isKept = (index: number) => kept[index] ?? false;
    for (const { index } of safeguard({ page, plain, isPlain, keptIn, isKept })) kept[index] = true;
  }
  return kept;
}
