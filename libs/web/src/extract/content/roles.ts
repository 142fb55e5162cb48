import { attribute, type DomElement } from '../dom';

/** The words by which authors name the parts of a page, in tags, roles, classes and ids. */
const WORDS = {
  navigation: 'nav navbar navigation menu menubar megamenu submenu dropdown skip',
  breadcrumb: 'breadcrumb breadcrumbs crumb crumbs navheader navfooter',
  header: 'header masthead topbar banner announcement',
  footer: 'footer foot contentinfo colophon copyright',
  sidebar: 'aside sidebar side complementary rail widget widgets secondary',
  overlay: 'dialog modal popup popover overlay drawer offcanvas tooltip toast lightbox flyout',
  consent: 'cookie cookies consent gdpr onetrust privacy',
  sharing: 'share sharing sharedaddy social follow like likes print reactions',
  related:
    'related recommended recommendations recommend popular trending recent latest more similar next prev previous upsell recirc',
  advert: 'ad ads advert advertisement sponsor sponsored promo promotion cta affiliate',
  signup: 'newsletter subscribe subscription signup login register optin paywall donate',
  comment: 'comment comments respond disqus discussion replies reply',
  review: 'review reviews rating ratings testimonial testimonials stars',
  byline: 'author authors byline bio avatar profile user username signature',
  metadata: 'meta metadata date time timestamp published updated posted stats count',
  tags: 'tag tags category categories topics taxonomy label badge chip eyebrow kicker',
  caption: 'caption figcaption credit credits',
  media: 'figure image img photo gallery video media player embed thumbnail',
  slider: 'slider carousel swiper slick slide splide marquee',
  contents: 'toc contents toctree',
  filter: 'filter filters facet facets sort refinement search toolbar',
  pager: 'pagination pager paging pagenav',
  form: 'form fieldset field input cart checkout quantity variant swatch',
  button: 'button btn actions action controls toggle',
  unseen: 'hidden hide sr visually visuallyhidden screenreader invisible mobile',
  smallPrint: 'disclaimer disclosure legal notice feedback',
  reference: 'references reference footnote footnotes citation citations sources bibliography',
  main: 'main',
  article: 'article story entry post blog',
  body: 'content body text prose rich richtext markdown wysiwyg rte editor',
  documentation: 'doc docs documentation document admonition note warning callout example',
  thread: 'thread topic forum message answer question',
  product: 'product products price sku pdp offer',
  description: 'description desc details summary overview spec specs specifications features excerpt intro',
  card: 'card cards item items tile teaser result results listing grid',
  folded: 'faq faqs accordion tab tabs tabpanel collapse',
  hero: 'hero headline title heading subtitle',
  quote: 'blockquote quote pullquote tweet',
  list: 'ul ol dl',
  table: 'table',
} as const;

/** What the standard's own tags and ARIA roles say, which is surer than a class. */
const LANDMARKS = {
  '<nav>': 'nav navigation',
  '<header>': 'header banner',
  '<footer>': 'footer contentinfo',
  '<aside>': 'aside complementary',
  '<main>': 'main',
  '<article>': 'article',
  '<dialog>': 'dialog alertdialog',
  '<form>': 'form search',
} as const;

export type Role = keyof typeof WORDS | keyof typeof LANDMARKS;
export const ROLES = Object.keys({ ...WORDS, ...LANDMARKS }) as Role[];

export const roleList = (...roles: Role[]): Role[] => roles;

const byWord = (table: Partial<Record<Role, string>>) =>
  new Map(ROLES.flatMap((role) => table[role]?.split(' ').map((word) => [word, role] as const) ?? []));
const [ROLE_OF_WORD, LANDMARK_OF_NAME] = [byWord(WORDS), byWord(LANDMARKS)];
const MAX_NAME_CHARACTERS = 500;
/** Names that describe the styling or the subject, such as `md:hidden`, `has-sidebar` and `tag-cookies`. */
const NOT_A_ROLE = /(?<!\S)(?:\S*[:[]|(?:has|with|no|tag|category|overflow|text)-)\S*/g;
const WORD = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g;

export function rolesOf(element: DomElement): Role[] {
  const names = ['role', 'itemprop', 'id', 'class'].map((name) => attribute(element, name));
  const text = `${element.localName} ${names.join(' ')}`.slice(0, MAX_NAME_CHARACTERS);
  const words = text.replace(NOT_A_ROLE, '').match(WORD) ?? [];
  const roles = words.map((word) => ROLE_OF_WORD.get(word.toLowerCase()));
  roles.push(LANDMARK_OF_NAME.get(names[0] || element.localName));
  return roles.filter((role) => role !== undefined);
}
