import { type DomElement, lengthOf, select } from './dom';

const NAVIGATION = 'nav, [role=navigation]';
const LANDMARKS = `${NAVIGATION}, header, footer, aside, [role=banner], [role=contentinfo], [role=complementary], [role=search], [role=dialog]`;

const named = (names: string) => new RegExp(`(?:^|[\\s_-])(?:${names})(?:$|[\\s_-])`, 'i');
const CLUTTER = named('cookie.(?:banner|bar|notice)|consent|newsletter|promo|advert|ads?|footer');
/** These names also fit content, such as a restaurant's menu, so they count only on what is mostly links. */
const LINK_CLUTTER = named(
  '(?:top|main|site)?nav(?:bar|igation)?|menu|sidebar|breadcrumbs?|related|share|social',
);

/** Removes what surrounds a page's content: menus, banners, footers and the like. */
export function removeFurniture(region: DomElement): void {
  const total = lengthOf(region);
  const byName = select(region, 'div, ul, section[class]').filter((element) =>
    isClutterByName(element, total),
  );
  for (const element of [...select(region, `${LANDMARKS}, .comments, #comments`), ...byName]) {
    if (!isContent(element, total)) element.remove();
  }
}

function isClutterByName(element: DomElement, total: number): boolean {
  const names = `${element.getAttribute('class') ?? ''} ${element.getAttribute('id') ?? ''}`;
  if (CLUTTER.test(names)) return lengthOf(element) < total / 2;
  return LINK_CLUTTER.test(names) && lengthOf(select(element, 'a[href]')) > lengthOf(element) / 2;
}

function isContent(element: DomElement, total: number): boolean {
  if (element.matches(NAVIGATION)) return Boolean(element.closest('main')) && lengthOf(element) > total / 2;
  if (element.matches('header')) return Boolean(element.closest('main, article, section, li'));
  // Manuals put notes and examples in asides.
  return (
    element.matches('.note, .warning, .footnote, .footnote-list') || Boolean(element.querySelector('h1, pre'))
  );
}
