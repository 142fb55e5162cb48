import { share } from './features';
import type { Survey, Template } from './survey';

/** How much a block's score leans on those of its template, which keeps like things together. */
const TEMPLATE_WEIGHT = 0.4;
/** Half is best for F1 alone. A little less keeps more of what is in doubt. */
const PART_OF_F1 = 0.5;

/**
 * Which blocks to keep, given each one's chance of being content. The threshold is the page's own: it is low
 * where no block stands out, as on a list of short items, and there is always one block above it.
 */
export function likelyContent({ blocks, templates }: Survey, chances: Float32Array): boolean[] {
  const sums = new Map<Template, number>();
  for (const { index, counts } of blocks) {
    sums.set(templates[index]!, (sums.get(templates[index]!) ?? 0) + chances[index]! * counts.length);
  }
  const scored = blocks.map(({ index, counts: { length } }) => {
    const template = templates[index]!;
    const usual = share(sums.get(template)!, template.counts.length);
    return { length, score: chances[index]! + TEMPLATE_WEIGHT * (usual - chances[index]!) };
  });
  const threshold = PART_OF_F1 * bestExpectedF1(scored);
  return scored.map(({ score }) => score >= threshold);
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
