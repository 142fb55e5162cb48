import { attribute, type DomElement, firstAttribute, named, namesOf, nearest, select, textOf } from '../dom';
import type { Metadata } from '../head';

const WORDS =
  'next|older|more results|weiter|nächste|suivante?|siguiente|próxim[ao]|successiv[ao]|volgende|следующая|далее|次へ|次の?ページ|下一页|下一頁|다음';
const SAYS_NEXT = new RegExp(
  `^(?:go to |page |página )?(?:${WORDS})(?: page| posts| entries| results| seite| \\d+)?[^\\p{L}\\p{N}]{0,4}$`,
  'iu',
);
const ARROW = /^[›>→»]$/;
const NEXT = named('next');
const PAGER = /pagina|pager|paging|page.?(?:nav|numbers|links)/i;
const CURRENT = named('current|active|selected');

/** The address of the next page of a list, a thread or a manual. The next story of a news site is not that. */
export function nextPageOf(body: DomElement, { type, next }: Metadata): string {
  const links = select(body, 'a').filter((link) => !/^(?:#|javascript:|$)/i.test(attribute(link, 'href')));
  const isMarkedNext = (link: DomElement) => NEXT.test(attribute(link, 'rel'));
  const saysNext = (link: DomElement) =>
    [textOf(link), firstAttribute(link, ['aria-label', 'title'])].some((label) => SAYS_NEXT.test(label));
  const paging = links.filter(pagerOf);
  const link =
    paging.find((link) => isMarkedNext(link) || saysNext(link)) ??
    paging.find((link) => NEXT.test(namesOf(link) + namesOf(link.parentElement))) ??
    followingNumber(paging) ??
    paging.find((link) => ARROW.test(textOf(link))) ??
    links.find(saysNext);
  if (link || type === 'article') return attribute(link ?? null, 'href');
  return attribute(links.find(isMarkedNext) ?? null, 'href') || next;
}

function pagerOf(link: DomElement): DomElement | null {
  let level = 0;
  const found = nearest(
    link.parentElement,
    (one) => ++level > 3 || PAGER.test(`${namesOf(one)} ${attribute(one, 'aria-label')}`),
  );
  return level > 3 ? null : found;
}

/** In a row of page numbers, the current one is marked as such or is no link. */
function followingNumber(links: DomElement[]): DomElement | undefined {
  const isCurrent = (link: DomElement) =>
    link.hasAttribute('aria-current') || CURRENT.test(`${namesOf(link)} ${namesOf(link.parentElement)}`);
  const others = new Map(links.filter((link) => !isCurrent(link)).map((link) => [textOf(link), link]));
  const [first] = others.values();
  const words = first
    ? select(pagerOf(first)!, '*')
        .map(textOf)
        .concat(textOf(pagerOf(first)).split(' '))
    : [];
  const current = words.find(
    (word) => /^\d+$/.test(word) && !others.has(word) && others.has(`${Number(word) + 1}`),
  );
  return others.get(`${Number(current) + 1}`);
}
