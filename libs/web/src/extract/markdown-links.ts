import type TurndownService from 'turndown';
import { attribute, type DomElement, firstAttribute, hasText, nearest, oneLine, select } from './dom';

const IMAGE_FILE = /\.(?:jpe?g|png|gif|webp|avif|svg)(?:\?|$)/i;
/** A link around more than this keeps its paragraphs, and only the first is the label. */
const MAX_LABEL_CHARACTERS = 400;

/** Links and images get absolute addresses. One that cannot be opened keeps only its words. */
export function addLinkRules(service: TurndownService, body: DomElement, base: string): void {
  const worded = new Set(
    select(body, 'a')
      .filter(hasText)
      .map((link) => attribute(link, 'href')),
  );

  function absolute(address: string): string | undefined {
    // Opening a place on the same page would only give this page again.
    const url = address && !address.startsWith('#') ? URL.parse(address, base) : null;
    return url && ['http:', 'https:', 'mailto:'].includes(url.protocol) ? url.href : undefined;
  }

  service.addRule('link', {
    filter: 'a',
    replacement(content, link: DomElement) {
      const href = attribute(link, 'href');
      const url = absolute(href);
      if (!url) return content;
      if (hasText(link)) return withLink(content, url);
      // A card's picture leads where its headline does.
      if (worded.has(href)) return '';
      const label = oneLine(content) || oneLine(firstAttribute(link, ['aria-label', 'title']));
      const isPicture = IMAGE_FILE.test(url) && oneLine(content) !== '';
      return label && `${isPicture ? '!' : ''}[${label}](${url})`;
    },
  });

  service.addRule('image', {
    filter: 'img',
    replacement(_content, image: DomElement) {
      const description = oneLine(attribute(image, 'alt'));
      const link = nearest(image, (one) => one.localName === 'a' && !!absolute(attribute(one, 'href')));
      if (link) return hasText(link) ? ' ' : `${description} `;
      const url = description && absolute(attribute(image, 'src'));
      return url ? `![${description}](${url})` : description;
    },
  });
}

/** A link around a whole card goes on the card's heading, which stays a heading. */
function withLink(content: string, url: string): string {
  if (!content.includes('\n')) return `[${oneLine(content)}](${url})`;
  const labelLine = [
    /^(#{1,6} )(.+)/m,
    ...(content.length > MAX_LABEL_CHARACTERS ? [/^(- |)([^\s`|].*)/m] : []),
  ].find((line) => line.test(content));
  const linked = labelLine
    ? content.replace(labelLine, (_line, start: string, label: string) => `${start}[${label}](${url})`)
    : `[${oneLine(content)}](${url})`;
  return `\n\n${linked}\n\n`;
}
