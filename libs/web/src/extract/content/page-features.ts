import { boxAround } from './boxes';
import { ABSENT, Features, share } from './features';
import { addStructureFeatures } from './structure-features';
import type { PageAnalysis } from './page-analysis';
import { addTextFeatures } from './text-features';

const SIGNS_OF_KIND = ['says.price', 'says.buy', 'says.firstPerson', 'tag.pre'].concat(
  ['thread', 'product', 'main', 'comment', 'card', 'filter'].map((role) => `in.${role}`),
);

/** All that the model is told about each block. None of it knows of any one site. */
export function featuresOf(page: PageAnalysis): Features {
  const features = new Features(page.blocks);
  addTextFeatures(features, page);
  addStructureFeatures(features, page);
  addPageFeatures(features, page);
  return features;
}

/** These tell an article from a shop, a forum or a manual. */
function addPageFeatures(features: Features, page: PageAnalysis): void {
  const { article, root, metadata, blocks, title } = page;
  const add = (name: string, value: number | boolean) => features.add(`page.${name}`, () => value);
  add('length', root.counts.length);
  add('prose', share(root.counts.prose, root.counts.length));
  add('linked', share(root.counts.linked, root.counts.length));
  add('article', share(article.counts.prose, root.counts.prose));
  add('paragraphs', share(page.paragraphsIn(article), root.counts.length));
  add(
    'titleInArticle',
    title ? share(article.counts.length, boxAround(title, article.start).counts.length) : ABSENT,
  );
  add('isArticle', metadata.type === 'article');
  add('isProduct', metadata.type.includes('product'));
  for (const name of SIGNS_OF_KIND) {
    add(name, share(features.get(name).filter((value) => value > 0).length, blocks.length));
  }
}
