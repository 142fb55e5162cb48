import { attribute, create, type DomElement, select, textOf } from './dom';

const SEPARATOR = / [-–—·•»«›/:~]{1,2} |[|｜]|: /;
const MAX_SITE_NAME_WORDS = 6;
/** A heading that has more than this before it stays where it is. */
const MAX_PREAMBLE_CHARACTERS = 600;
const MAX_HEADINGS_TRIED = 20;

export interface Naming {
  /** The `<title>`. */
  title: string;
  /** What the site is known to be called: its `og:site_name`, and the parts of its host name. */
  siteNames: string[];
}

const lettersOf = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** The text of the page's main heading: the one that is like its title, or else its first `<h1>`. */
export function mainHeadingOf(body: DomElement, naming: Naming): string {
  const headings = [...select(body, 'h1').slice(0, MAX_HEADINGS_TRIED), ...select(body, 'h2').slice(0, 3)];
  const main =
    headings.find((heading) => saysTitle(heading, naming)) ??
    headings.find((heading) => heading.localName === 'h1' && textOf(heading) && !isSiteName(heading, naming));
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
    body.prepend(h1(title));
  } else if (!kept) {
    if (mainHeading) body.prepend(h1(mainHeading));
  } else if (title) {
    const isNearTop = opening.slice(0, MAX_PREAMBLE_CHARACTERS + textOf(kept).length).includes(textOf(kept));
    const heading = h1(isNearTop ? '' : title);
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
  const parts = naming.title.slice(0, 1000).split(SEPARATOR).filter(lettersOf);
  const unsaid = parts.filter((part) => !said.includes(lettersOf(part)));
  if (unsaid.length === parts.length) return false;
  const unknown = unsaid.filter((part) => !naming.siteNames.map(lettersOf).includes(lettersOf(part)));
  const [part, ...others] = unknown;
  if (!part) return true;
  // A site's name is short and comes last, or comes first and is shorter than the headline.
  const isAtEnd = part === parts.at(-1) || (part === parts[0] && lettersOf(part).length < said.length);
  return others.length === 0 && isAtEnd && part.trim().split(' ').length <= MAX_SITE_NAME_WORDS;
}

function isSiteName(heading: DomElement, { siteNames }: Naming): boolean {
  const link = heading.querySelector('a') ?? heading.closest('a');
  const leadsHome = /^(?:\/|https?:\/\/[^/]+\/?)$/.test(attribute(link, 'href'));
  return leadsHome || siteNames.map(lettersOf).includes(lettersOf(textOf(heading)));
}
