import { type Box, boxAround, holds, sizeOf, totalsOf } from './boxes';
import { ABSENT, type Features, share } from './features';
import { roleList, ROLES } from './roles';
import type { PageAnalysis, Template } from './page-analysis';

const SELDOM_CONTENT = roleList(
  'navigation',
  'breadcrumb',
  'footer',
  'sidebar',
  'overlay',
  'consent',
  'sharing',
  'related',
  'advert',
  'signup',
  'comment',
  'review',
  'byline',
  'contents',
  'filter',
  'smallPrint',
);

const clamp = (value: number, least: number, most: number) => Math.max(least, Math.min(most, value));

/** Measures where each block stands, and what the elements around it are like. */
export function addStructureFeatures(features: Features, page: PageAnalysis): void {
  for (const add of [addRoles, addTemplate, addSurroundings, addPosition]) add(features, page);
}

function addRoles(features: Features, page: PageAnalysis): void {
  const { blocks, root, title } = page;
  // A name counts by what bears it: `sidebar` on most of the page, or around its title, only describes the layout.
  const extentOf = (box?: Box) => (box ? page.shareOf(box) + Number(page.holdsTitle(box)) : ABSENT);
  for (const role of ROLES) features.add(`in.${role}`, ({ roles }) => extentOf(roles.get(role)));

  const suspects = blocks.map(({ roles }) =>
    SELDOM_CONTENT.map((role) => extentOf(roles.get(role))).filter((extent) => extent >= 0 && extent < 1),
  );
  features.add('suspect.count', ({ index }) => suspects[index]!.length);
  features.add('suspect.extent', ({ index }) => Math.min(2, ...suspects[index]!));

  const plain = totalsOf(blocks, ({ index, counts }) =>
    suspects[index]!.length > 0 ? 0 : counts.length - counts.linked,
  );
  features.add('plain.sinceTitle', ({ index }) => plain({ start: title?.index ?? 0, end: index }));
  features.add('plain.later', ({ index }) => share(plain({ start: index + 1, end: root.end }), plain(root)));
  features.add('plain.total', () => plain(root));
  features.add('plain.share', () => share(plain(root), root.counts.length));
  for (const reach of [2, 8]) {
    features.add(`plain.before${reach}`, ({ index }) => plain({ start: index - reach, end: index }));
    features.add(`plain.after${reach}`, ({ index }) => plain({ start: index + 1, end: index + 1 + reach }));
  }
}

function addTemplate(features: Features, { templates, root }: PageAnalysis): void {
  const add = (name: string, measure: (template: Template) => number) =>
    features.add(`template.${name}`, ({ index }) => measure(templates[index]!));
  add('blocks', ({ blocks }) => blocks);
  add('share', ({ counts }) => share(counts.length, root.counts.length));
  add('proseShare', ({ counts }) => share(counts.prose, root.counts.prose));
  add('linked', ({ counts }) => share(counts.linked, counts.length));
  add('length', ({ counts, blocks }) => share(counts.length, blocks));
}

function addSurroundings(features: Features, page: PageAnalysis): void {
  const { root, article, title } = page;
  page.surroundings.forEach((boxes, level) => {
    const add = (name: string, measure: (box: Box) => number | boolean) =>
      features.add(`up${level + 1}.${name}`, ({ index }) => measure(boxes[index]!));
    add('share', (box) => page.shareOf(box));
    add('proseShare', ({ counts }) => share(counts.prose, root.counts.prose));
    add('linked', ({ counts }) => share(counts.linked + counts.jumps, counts.length));
    add('prose', ({ counts }) => share(counts.prose, counts.length));
    add('blocks', sizeOf);
    for (const name of ['images', 'controls', 'headings'] as const) {
      add(name, (box) => share(box.counts[name], sizeOf(box)));
    }
    add('twins', (box) => page.twinsOf(box));
    add('paragraphs', (box) => share(page.paragraphsIn(box), page.paragraphsIn(article)));
    add('hasTitle', (box) => (title ? page.holdsTitle(box) : ABSENT));
  });
}

function addPosition(features: Features, page: PageAnalysis): void {
  const { article, blocks, title } = page;
  // Such a span runs backwards for a block before the title, and its totals are then negative.
  const sinceTitle = (index: number) => ({ start: title?.index ?? 0, end: index });
  features.add('position', ({ index }) => page.shareOf({ start: 0, end: index }));
  features.add('title.after', ({ index }) => (title ? page.shareOf(sinceTitle(index)) : 2));
  features.add('title.blocksAfter', ({ index }) => (title ? clamp(index - title.index, -20, 20) : 21));
  for (const name of ['headings', 'prose'] as const) {
    const total = totalsOf(blocks, ({ counts }) => counts[name]);
    features.add(`title.${name}After`, ({ index }) => total(sinceTitle(index)));
  }
  features.add('title.shared', (block) => page.shareOf(title && boxAround(block, title.index)));
  features.add('article.holds', ({ index }) => holds(article, index));
  features.add('article.fromStart', ({ index }) => clamp(index - article.start, -50, 10));
  features.add('article.fromEnd', ({ index }) => clamp(index - article.end, -10, 50));
  features.add('article.shared', (block) =>
    share(article.counts.length, boxAround(block, article.start).counts.length),
  );
}
