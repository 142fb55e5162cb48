import { attribute, type DomElement, type DomNode, select } from '../dom';

const COMMENT = 8;
/** Any more stay at the end of the page, where they were sent. */
const MAX_PARTS_MOVED = 1000;

/** React sends the slow parts of a page last and hidden. This moves them into place, as its script would. */
export function placeStreamedParts(body: DomElement): void {
  const parts = select(body, '[id^="S:"]');
  if (parts.length === 0) return;
  const slots = new Map(select(body, 'template[id]').map((slot) => [attribute(slot, 'id'), slot]));
  parts.forEach((part, index) => {
    const number = attribute(part, 'id').slice(2);
    const boundary = slots.get(`B:${number}`);
    const slot = boundary ?? slots.get(`P:${number}`);
    part.removeAttribute('hidden');
    if (!slot || index >= MAX_PARTS_MOVED || part.contains(slot)) return;
    if (boundary) for (const node of fallbackAfter(boundary)) node.remove();
    for (const node of part.childNodes) slot.before(node);
    part.remove();
  });
}

/** What is shown while waiting. It ends at a `/$` comment, and may hold other such pairs. */
function fallbackAfter(boundary: DomElement): DomNode[] {
  const nodes: DomNode[] = [];
  let depth = 0;
  for (let node = boundary.nextSibling; node; node = node.nextSibling) {
    const comment = node.nodeType === COMMENT ? node.textContent : '';
    if (comment === '/$' && depth-- === 0) return nodes;
    if (comment.startsWith('$')) depth++;
    nodes.push(node);
  }
  return [];
}
