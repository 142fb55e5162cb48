import { totalsOf } from './content/boxes';
import { withoutClutter } from './content/clutter';
import { isBoilerplate } from './content/boilerplate';
import { Layout } from './content/layout';
import model from './content/model.json';
import { nextPageOf } from './content/next-page';
import { featuresOf } from './content/page-features';
import { prune } from './content/prune';
import { withSafeguards } from './content/safeguards';
import { PageAnalysis } from './content/page-analysis';
import { likelyContent } from './content/threshold';
import { predict, type Trees } from './content/trees';
import { attribute, create, type DomElement, select } from './dom';
import type { Metadata } from './head';

/** Scoring takes a kilobyte for each block. A larger page only loses its boilerplate. */
const MAX_SCORED_BLOCKS = 50_000;
const MUCH_PROSE = 1000;

/**
 * Prunes a tidied page to what it is about. A model scores each block, and rules then add what an agent needs.
 * Tells whether much prose went, such as comments or reviews, which a reader should know of.
 */
export function keepMainContent(body: DomElement, metadata: Metadata): boolean {
  const layout = new Layout(body);
  const page = new PageAnalysis(layout, metadata);
  const isPlain = page.blocks.map((block) => !isBoilerplate(page, block));
  // Nothing but boilerplate: its links are what the page has to offer.
  if (!isPlain.includes(true)) return false;

  const next = nextPageOf(body, metadata);
  const isScored = page.blocks.length <= MAX_SCORED_BLOCKS;
  const chosen = isScored ? likelyContent(page, predict(model as Trees, featuresOf(page)), isPlain) : isPlain;
  const wanted = withoutClutter(page, chosen);
  const kept = withSafeguards(page, wanted.includes(true) ? wanted : isPlain, isPlain);
  prune(layout, kept, page.kind);
  if (next && !select(body, 'a').some((link) => attribute(link, 'href') === next)) {
    body.append(create(body, 'p', {}, create(body, 'a', { href: next }, 'Next')));
  }
  const lost = totalsOf(page.blocks, ({ index, counts }) => (kept[index] ? 0 : counts.prose))(page.root);
  return lost > Math.max(MUCH_PROSE, page.root.counts.prose / 3);
}
