import { Readability } from '@mozilla/readability';
import { type DomElement, lengthOf, parseBody, select } from './dom';
import { removeFurniture } from './furniture';

/** Readability's time grows faster than the page. */
const MAX_ELEMENTS_TO_SCORE = 10_000;
const MIN_ARTICLE_CHARACTERS = 400;
const MIN_CONTENT_CHARACTERS = 60;
const MAX_PREFACE_CHARACTERS = 1000;

/** What a page says of itself: its `<title>`, its description and its `og:type`. Each is empty if absent. */
export interface Metadata {
  title: string;
  description: string;
  type: string;
}

/** Prunes a tidied page to what it is about. */
export function keepMainContent(body: DomElement, { type }: Metadata): void {
  body.innerHTML = mainContent(body, type === 'article');
}

/**
 * The HTML of what a page is about. Readability is best at finding an article, but drops the links of an index
 * and parts of a manual. For those, the page's main region is taken whole, less its furniture.
 */
function mainContent(body: DomElement, claimsToBeArticle: boolean): string {
  const whole = body.innerHTML;
  const isSmallEnough = select(body, '*').length <= MAX_ELEMENTS_TO_SCORE;
  const region = mainRegion(body);
  const linksInAll = select(region, 'a[href]').length;
  removeFurniture(region);
  // Nothing but furniture: its links are what the page has to offer.
  if (lengthOf(region) === 0 || (lengthOf(region) < MIN_CONTENT_CHARACTERS && linksInAll >= 10)) return whole;

  const isManual = region.matches('main, [role=main]') && region.querySelector('pre');
  const article = isSmallEnough && !isManual ? findArticle(whole) : undefined;
  const isArticle = article && isSound(article, region) && (claimsToBeArticle || isMostOf(region, article));
  return isArticle ? article.innerHTML : region.innerHTML;
}

function mainRegion(body: DomElement): DomElement {
  const [main, ...others] = select(body, 'main, [role=main]').filter((main) => !main.querySelector('main'));
  return main && others.length === 0 && lengthOf(main) > 0 ? main : body;
}

function findArticle(html: string): DomElement | undefined {
  const content = new Readability(parseBody(html).ownerDocument).parse()?.content;
  return content ? parseBody(content) : undefined;
}

/** Whether the article is prose, and has kept the page's code and tables. */
function isSound(article: DomElement, region: DomElement): boolean {
  const keeps = (selector: string) => select(article, selector).length >= select(region, selector).length;
  return longestProse(article) >= MIN_ARTICLE_CHARACTERS && keeps('pre') && keeps('table:has(th)');
}

/** Whether the article is what the page is for, and not the preface to a list or one post of many. */
function isMostOf(region: DomElement, article: DomElement): boolean {
  const length = lengthOf(article);
  const [links, keptLinks] = [select(region, 'a[href]'), select(article, 'a[href]')];
  const isPreface = length < MAX_PREFACE_CHARACTERS && links.length - keptLinks.length >= 4;
  return !isPreface && length > lengthOf(region) / 3 && length > lengthOf(links) - lengthOf(keptLinks);
}

/** An article has paragraphs side by side, where an index has a teaser here and a teaser there. */
function longestProse(root: DomElement): number {
  const byParent = new Map<DomElement | null, number>();
  for (const paragraph of select(root, 'p')) {
    const prose = lengthOf(paragraph) - lengthOf(select(paragraph, 'a[href]'));
    byParent.set(paragraph.parentElement, (byParent.get(paragraph.parentElement) ?? 0) + prose);
  }
  return Math.max(0, ...byParent.values());
}
