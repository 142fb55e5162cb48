import { attribute, create, type DomElement, isWithin, select, textOf } from './dom';

const SEPARATOR = / [-–—·•»«›/:~]{1,2} |[|｜]|: /;
const MAX_SITE_NAME_WORDS = 5;
const MAX_TITLE_CHARACTERS = 1000;
/** A heading that has more than this before it stays where it is. */
const MAX_PREAMBLE_CHARACTERS = 600;
const MAX_HEADINGS_TRIED = 20;

interface Naming {
  /** The `<title>`. */
  title: string;
  /** What the site is known to be called: its `og:site_name`, and the parts of its host name. */
  siteNames: string[];
}

const lettersOf = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
const wordsOf = (text: string) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** The text of the page's main heading: the one that is like its title, or else its first `<h1>`. */
export function mainHeadingOf(body: DomElement, naming: Naming): string {
  const headings = [...select(body, 'h1').slice(0, MAX_HEADINGS_TRIED), ...select(body, 'h2').slice(0, 3)];
  const main =
    headings.find((heading) => saysTitle(heading, naming)) ??
    headings.find(
      (heading) =>
        heading.localName === 'h1' &&
        textOf(heading) &&
        !isSiteName(heading, naming) &&
        !isWithin(heading, /^(?:nav|footer|aside|button|dialog)$/),
    );
  return textOf(main ?? null);
}

/** Opens the page with its title, once. The main heading follows only if it says something else. */
export function openWithTitle(body: DomElement, mainHeading: string, naming: Naming): void {
  const { title } = naming;
  const h1 = (text: string) => create(body, 'h1', {}, text);
  const wanted = lettersOf(mainHeading || title);
  const kept = select(body, 'h1, h2, h3, h4, h5, h6')
    .slice(0, MAX_HEADINGS_TRIED)
    .find((heading) => wanted && lettersOf(textOf(heading)) === wanted);
  const opening = textOf(body).slice(0, 5000);

  if (title && !saysTitle(kept ?? h1(mainHeading), naming)) {
    if (!lettersOf(title + opening).includes(lettersOf(mainHeading))) body.prepend(h1(mainHeading));
    body.prepend(h1(withoutSiteName(naming)));
  } else if (!kept) {
    if (mainHeading) body.prepend(h1(mainHeading));
  } else if (title) {
    const isNearTop = opening.slice(0, MAX_PREAMBLE_CHARACTERS + textOf(kept).length).includes(textOf(kept));
    const heading = h1(isNearTop ? '' : withoutSiteName(naming));
    if (isNearTop) for (const node of kept.childNodes) heading.append(node);
    body.prepend(heading);
  }
}

/** Whether a heading says all that the title does, apart from the name of the site. */
function saysTitle(heading: DomElement, naming: Naming): boolean {
  const said = lettersOf(textOf(heading));
  if (!said) return false;
  if (said === lettersOf(naming.title)) return true;
  if (isSiteName(heading, naming)) return false;
  const title = naming.title.slice(0, MAX_TITLE_CHARACTERS);
  const words = new Set(wordsOf(textOf(heading)));
  const isSaid = (part: string) =>
    said.includes(lettersOf(part)) || wordsOf(part).every((word) => words.has(word));
  const parts = title.split(SEPARATOR).filter(lettersOf);
  const [first, last] = [parts.findIndex(isSaid), parts.findLastIndex(isSaid)];
  if (first < 0) return false;
  // The names of a site and its sections are short. After a colon comes a subtitle, and not a name.
  return parts.every((part, index) => {
    if (isSaid(part) || isAmong(naming.siteNames, part)) return true;
    if (index < first) return lettersOf(part).length < lettersOf(parts.filter(isSaid).join('')).length;
    return (
      index > last && !title.includes(`: ${part}`) && part.trim().split(' ').length <= MAX_SITE_NAME_WORDS
    );
  });
}

function isAmong(names: string[], text: string): boolean {
  return names.some((name) => name && lettersOf(name) === lettersOf(text));
}

function withoutSiteName({ title, siteNames }: Naming): string {
  const [, headline, site] = /^(.+) [-–—·•»|] (.+)$/.exec(title) ?? [];
  return headline && site && isAmong(siteNames, site) ? headline : title;
}

function isSiteName(heading: DomElement, { siteNames }: Naming): boolean {
  const link = heading.querySelector('a') ?? heading.closest('a');
  const leadsHome = /^(?:\/|https?:\/\/[^/]+\/?)$/.test(attribute(link, 'href'));
  return leadsHome || isAmong(siteNames, textOf(heading));
}
