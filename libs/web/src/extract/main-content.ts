import { Readability } from '@mozilla/readability';
import { type DomElement, lengthOf, parseBody, select } from './dom';

const NAVIGATION = 'nav, [role=navigation]';
const FURNITURE_NAMES =
  'nav navbar menu sidebar footer comments related share ad ads advert newsletter'.split(' ');
const FURNITURE = [
  NAVIGATION,
  'header, footer, aside, [role=banner], [role=contentinfo], [role=complementary], [role=search], [role=dialog]',
  '[class*=cookie-banner], [id*=cookie-banner], [class*=cookie-consent], [id*=cookie-consent]',
  ...FURNITURE_NAMES.map((name) => `.${name}, #${name}`),
].join(', ');

/** Readability's time grows faster than the page. */
const MAX_ELEMENTS_TO_SCORE = 20_000;
const MIN_ARTICLE_CHARACTERS = 400;
const MIN_CONTENT_CHARACTERS = 60;

/**
 * The HTML of what a page is about. Readability is best at finding an article, but drops the links of an index
 * and parts of a manual. For those, the page's main region is taken whole, less its furniture.
 */
export function mainContent(body: DomElement): string {
  const whole = body.innerHTML;
  const isSmallEnough = select(body, '*').length <= MAX_ELEMENTS_TO_SCORE;
  const region = mainRegion(body);
  const linksInAll = select(region, 'a[href]').length;
  removeFurniture(region);
  // Nothing but furniture: its links are what the page has to offer.
  if (lengthOf(region) === 0 || (lengthOf(region) < MIN_CONTENT_CHARACTERS && linksInAll >= 10)) return whole;

  const isManual = region.matches('main, [role=main]') && region.querySelector('pre');
  const article = isSmallEnough && !isManual ? findArticle(whole) : undefined;
  return article && isFairTo(region, article) ? article.innerHTML : region.innerHTML;
}

function mainRegion(body: DomElement): DomElement {
  const [main, ...others] = select(body, 'main, [role=main]').filter((main) => !main.querySelector('main'));
  return main && others.length === 0 && lengthOf(main) > 0 ? main : body;
}

function removeFurniture(region: DomElement): void {
  const total = lengthOf(region);
  for (const element of select(region, FURNITURE)) {
    if (!isContent(element, total)) element.remove();
  }
}

function isContent(element: DomElement, total: number): boolean {
  if (element.querySelector('pre') || element.parentElement?.closest('table:has(th)')) return true;
  if (element.matches(NAVIGATION)) return Boolean(element.closest('main')) && lengthOf(element) > total / 2;
  if (element.matches('header')) return Boolean(element.closest('main, article, section, li'));
  if (element.matches('aside.note, aside.warning, aside.footnote, aside.footnote-list')) return true;
  // A heading's own anchor, or a wrapper of the whole page, may be called `menu` or `sidebar` too.
  return element.matches('h1, h2, h3, h4, section:not([class])') || Boolean(element.querySelector('h1'));
}

function findArticle(html: string): DomElement | undefined {
  const content = new Readability(parseBody(html).ownerDocument).parse()?.content;
  return content ? parseBody(content) : undefined;
}

/** Whether the article is a real one, and leaves out nothing that the page is there for. */
function isFairTo(region: DomElement, article: DomElement): boolean {
  const keeps = (selector: string) => select(article, selector).length >= select(region, selector).length;
  const lostLinks = linkLength(region) - linkLength(article);
  return (
    longestProse(article) >= MIN_ARTICLE_CHARACTERS &&
    keeps('pre') &&
    keeps('table:has(th)') &&
    lostLinks < lengthOf(article) &&
    lengthOf(article) > lengthOf(region) / 3
  );
}

/** An article has paragraphs side by side, where an index has a teaser here and a teaser there. */
function longestProse(root: DomElement): number {
  const byParent = new Map<DomElement | null, number>();
  for (const paragraph of select(root, 'p')) {
    const prose = lengthOf(paragraph) - linkLength(paragraph);
    byParent.set(paragraph.parentElement, (byParent.get(paragraph.parentElement) ?? 0) + prose);
  }
  return Math.max(0, ...byParent.values());
}

function linkLength(root: DomElement): number {
  return lengthOf(select(root, 'a[href]'));
}
