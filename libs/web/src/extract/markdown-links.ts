import { collapseSpaces } from '@world/common';
import { MARKER } from './anchors';
import { attribute, type DomElement, firstAttribute, hasText, isElement, nearest, select } from './dom';
import type { Rules } from './markdown-rules';

const IMAGE_FILE = /\.(?:jpe?g|png|gif|webp|avif|svg)(?:\?|$)/i;
/** A link around more than this keeps its paragraphs, and only the first is the label. */
const MAX_LABEL_CHARACTERS = 400;

/** Links and images get absolute addresses. One that cannot be opened keeps only its words. */
export function linkRules(body: DomElement, base: string): Rules {
  const worded = new Set(select(body, 'a').filter(hasText));
  const wordedAddresses = new Set([...worded].map((link) => attribute(link, 'href')));

  function absolute(address: string): string | undefined {
    // Opening a place on the same page would only give this page again.
    const url = address && !address.startsWith('#') ? URL.parse(address, base) : null;
    return url && ['http:', 'https:', 'mailto:', 'tel:'].includes(url.protocol) ? url.href : undefined;
  }

  function writeLink(content: string, link: DomElement): string {
    const href = attribute(link, 'href');
    const url = absolute(href);
    if (!url || (url.startsWith('tel:') && /\d/.test(content.replace(MARKER, '')))) return content;
    const previous = link.previousSibling;
    const followsLink = previous && isElement(previous) && previous.localName === 'a';
    const gap =
      followsLink && !previous.textContent.endsWith(' ') && !link.textContent.startsWith(' ') ? ' ' : '';
    if (worded.has(link)) return withLink(content, url, gap);
    // A card's picture leads where its headline does.
    if (wordedAddresses.has(href)) return '';
    const label = collapseSpaces(content) || collapseSpaces(firstAttribute(link, ['aria-label', 'title']));
    const isPicture = IMAGE_FILE.test(url) && collapseSpaces(content) !== '';
    return label && `${gap}${isPicture ? '!' : ''}[${label}](${url})`;
  }

  function writeImage(_content: string, image: DomElement): string {
    const description = collapseSpaces(attribute(image, 'alt'));
    const link = nearest(image, (one) => one.localName === 'a' && !!absolute(attribute(one, 'href')));
    if (link) return worded.has(link) ? ' ' : `${description} `;
    const url = description && absolute(attribute(image, 'src'));
    return url ? `![${description}](${url})` : description;
  }

  return { a: writeLink, img: writeImage };
}

/** A link around a whole card goes on the card's heading, which stays a heading. */
function withLink(content: string, url: string, gap: string): string {
  if (!content.includes('\n')) return `${gap}[${collapseSpaces(content)}](${url})`;
  const labelLine = [
    /^(#{1,6} )(.+)/m,
    ...(content.length > MAX_LABEL_CHARACTERS ? [/^(- |)([^\s`|].*)/m] : []),
  ].find((line) => line.test(content));
  const linked = labelLine
    ? content.replace(labelLine, (_line, start: string, label: string) => `${start}[${label}](${url})`)
    : `[${collapseSpaces(content)}](${url})`;
  return `\n\n${linked.trim()}\n\n`;
}
