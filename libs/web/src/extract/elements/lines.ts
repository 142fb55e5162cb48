import { type DomElement, type DomNode, isElement, isText } from '../dom';

const BLOCKS = new Set(
  `address article aside blockquote body br caption center dd details dialog div dl dt fieldset figcaption figure footer
  form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol p pre section summary table tbody td tfoot th thead
  tr ul`.split(/\s+/),
);
/** How many nodes are searched for the text beside an element, so that a long run of empty ones costs little. */
const MAX_STEPS = 8;

/** Editors fill their empty paragraphs with characters of no width. */
export const VISIBLE = /[^\s\u200b-\u200d]/;

export const isInline = ({ localName }: DomElement): boolean => !BLOCKS.has(localName);
export const isHeading = ({ localName }: DomElement): boolean => /^h[1-6]$/.test(localName);

/** The piece of text that is next to a node on its line, or '' at the line's end. */
export function textBeside(start: DomNode, side: 'previousSibling' | 'nextSibling'): string {
  let node = start;
  for (let step = 0; step < MAX_STEPS; step++) {
    const sibling = node[side];
    const next = sibling ?? node.parentElement;
    if (!next || (isElement(next) && !isInline(next))) break;
    const text = sibling && (isText(sibling) || isElement(sibling)) ? sibling.textContent : '';
    if (text) return text;
    node = next;
  }
  return '';
}

/** Whether there are bare words on both sides of it. */
export function isMidSentence({ previousSibling, nextSibling }: DomNode): boolean {
  return [previousSibling, nextSibling].every((node) => node && isText(node) && /\S/.test(node.textContent));
}
