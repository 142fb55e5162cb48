import { share } from './features';
import type { PageAnalysis, Template } from './page-analysis';

/** How far a block's score is pulled towards its template's mean, so that similar blocks are kept or dropped together. */
const TEMPLATE_WEIGHT = 0.4;
/** A block raises the expected F1 if its chance is over half of that F1. This is higher, as safeguards add more. */
const LIKELY = 0.6;

/**
 * Which blocks to keep, given each one's chance of being content. The threshold is the page's own: it is low
 * where no block stands out, as on a list of short items. Boilerplate is not helped by that.
 */
export function likelyContent(page: PageAnalysis, chances: Float32Array, isPlain: boolean[]): boolean[] {
  const { blocks, templates } = page;
  const sums = new Map<Template, number>();
  for (const { index, counts } of blocks) {
    sums.set(templates[index]!, (sums.get(templates[index]!) ?? 0) + chances[index]! * counts.length);
  }
  const scored = blocks.map(({ index, counts: { length } }) => {
    const template = templates[index]!;
    const usual = share(sums.get(template)!, template.counts.length);
    return { length, score: chances[index]! + TEMPLATE_WEIGHT * (usual - chances[index]!) };
  });
  // What is named a comment may be a post of a thread.
  const mayBeContent = (index: number) => isPlain[index] || blocks[index]!.roles.has('comment');
  const threshold = LIKELY * bestExpectedF1(scored);
  return scored.map(({ score }, index) => score >= LIKELY || (score >= threshold && mayBeContent(index)));
}

function bestExpectedF1(scored: { length: number; score: number }[]): number {
  const content = scored.reduce((sum, { length, score }) => sum + length * score, 0);
  let [hits, taken, best] = [0, 0, 0];
  for (const { length, score } of scored.toSorted((a, b) => b.score - a.score)) {
    hits += length * score;
    taken += length;
    best = Math.max(best, (2 * hits) / (taken + content));
  }
  return best;
}
