import { attribute, type DomElement, firstAttribute, select, withTag } from '../dom';
import { isUndisplayed } from './hidden';

/** Where scripts that load an image late keep its address. `src` is then a placeholder, or absent. */
const LATE_SOURCES = [
  'data-src',
  'data-lazy-src',
  'data-original',
  'data-lazy',
  'data-lazyload',
  'data-original-src',
  'data-orig-src',
  'data-echo',
  'data-url',
  'nitro-lazy-src',
];
/** Other scripts' names for it. These may also name a second picture, so they count only if `src` is of no use. */
const OTHER_SOURCE = /src$|^data-(?:image|img)(?:-url)?$/;
const LATE_SOURCE_SETS = ['data-srcset', 'data-lazy-srcset'];
const NO_ADDRESS = /^(?:data:|about:|#|$)/;
const PLACEHOLDER =
  /(?:placeholder|spacer|blank|transparent|pixel|loading|lazy|1x1|gr[ae]y)[\w-]{0,20}\.(?:gif|png|svg|jpe?g)/i;

export const lateSourceOf = (element: DomElement): string => firstAttribute(element, LATE_SOURCES);

/** Gives each image the `src` that it would have once the page's scripts had run. */
export function findImageSources(elements: DomElement[]): void {
  for (const image of withTag(elements, 'img')) {
    const source = sourceOf(image);
    if (source) image.setAttribute('src', source);
  }
  for (const noscript of withTag(elements, 'noscript')) {
    const [fallback, ...others] = select(noscript, 'img[alt]');
    if (fallback && others.length === 0 && attribute(fallback, 'alt')) useFallback(noscript, fallback);
  }
}

function sourceOf(image: DomElement): string | undefined {
  const late = [lateSourceOf(image), largestOf(firstAttribute(image, LATE_SOURCE_SETS))].find(isAddress);
  if (late) return late;
  const source = attribute(image, 'src');
  if (isAddress(source) && !PLACEHOLDER.test(source)) return source;
  const others = image.getAttributeNames().filter((name) => name !== 'src' && OTHER_SOURCE.test(name));
  const sets = [image, ...alternativesTo(image)].map((one) =>
    firstAttribute(one, [...LATE_SOURCE_SETS, 'srcset']),
  );
  return [...others.map((name) => attribute(image, name)), ...sets.map(largestOf)].find(isAddress);
}

const isAddress = (text: string) => !NO_ADDRESS.test(text);

/** The `<source>` elements of its `<picture>`. */
function alternativesTo(image: DomElement): DomElement[] {
  const sources: DomElement[] = [];
  for (
    let one = image.previousElementSibling;
    one?.localName === 'source';
    one = one.previousElementSibling
  ) {
    sources.push(one);
  }
  return sources.reverse();
}

/** An address in a `srcset` may hold commas, so the list is cut at its sizes. */
function largestOf(set: string): string {
  const words = set.replace(/(\s[\d.]{1,8}[wx]),/g, '$1 ').split(/\s+/);
  let best = { address: words[0]!, size: 0 };
  words.forEach((word, index) => {
    const size = /^[\d.]+[wx]$/.test(word) ? parseFloat(word) : 0;
    if (size > best.size) best = { address: words[index - 1] ?? '', size };
  });
  return best.address.replace(/,$/, '');
}

/** The image in a `<noscript>` stands for the one beside it, or for one that a script would add. */
function useFallback(noscript: DomElement, fallback: DomElement): void {
  const twin = [noscript.previousElementSibling, noscript.nextElementSibling]
    .map((sibling) => (sibling?.localName === 'img' ? sibling : sibling?.querySelector('img')))
    .find((image) => image && ['', attribute(fallback, 'alt')].includes(attribute(image, 'alt')));
  // Some scripts hide the image until they have loaded it.
  if (!twin || isUndisplayed(twin)) {
    if (!isTiny(fallback)) noscript.before(fallback);
    return;
  }
  twin.setAttribute('alt', attribute(fallback, 'alt'));
  if (isAddress(attribute(fallback, 'src'))) twin.setAttribute('src', attribute(fallback, 'src'));
}

/** Whether it is too small to see, like the images and frames that count visits. */
export function isTiny(element: DomElement): boolean {
  return (
    ['width', 'height'].some((name) => /^[012](?:px)?$/.test(attribute(element, name))) ||
    /(?:^|;)\s*(?:width|height)\s*:\s*[012](?:px)?\s*(?:[;!]|$)/.test(attribute(element, 'style'))
  );
}
