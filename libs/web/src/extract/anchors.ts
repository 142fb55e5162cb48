import { attribute, type DomElement, type DomNode, isElement, isText } from './dom';
import { isHeading, VISIBLE } from './elements/lines';
import { printable } from './printable';

/** Control characters are never shown, so a page loses nothing by their use here. */
// eslint-disable-next-line no-control-regex
export const MARKER = /\u0001(\d+)\u0002/g;
const markerOf = (index: number) => `\u0001${index}\u0002`;

/** Each id and anchor name of a page, with the text or image that a reader sees first there. */
type Targets = [name: string, node: DomNode][];

export function findTargets(body: DomElement): Targets {
  const targets: Targets = [];
  let waiting: string[] = [];
  let latest: DomNode | undefined;

  function settle(node: DomNode | undefined): void {
    if (!node || waiting.length === 0) return;
    for (const name of waiting) targets.push([name, node]);
    waiting = [];
  }

  function visit(node: DomNode): void {
    if (isText(node) && VISIBLE.test(node.textContent)) settle((latest = node));
    if (!isElement(node)) return;
    const id = attribute(node, 'id');
    if (id) waiting.push(id);
    if (node.localName === 'a' && node.hasAttribute('name')) waiting.push(attribute(node, 'name'));
    if (node.localName === 'img' && attribute(node, 'alt') && node.parentElement?.localName !== 'a') {
      settle(node);
    }
    const before = latest;
    for (let child = node.firstChild; child; child = child.nextSibling) visit(child);
    if (latest !== before && keepsTrailingAnchors(node)) settle(latest);
  }

  visit(body);
  settle(latest);
  return targets;
}

/** An empty anchor belongs to what follows it, unless it ends a heading, a term, a row, or a heading's wrapper. */
function keepsTrailingAnchors(element: DomElement): boolean {
  if (isHeading(element) || element.localName === 'dt' || element.localName === 'tr') return true;
  const first = element.firstElementChild;
  const link = first?.nextElementSibling;
  return !!link && isHeading(first) && attribute(link, 'href').startsWith('#') && !link.nextElementSibling;
}

/** Puts a numbered marker into the text at each target, to be carried into the Markdown. */
export function markTargets(targets: Targets): void {
  const markers = new Map<DomNode, string>();
  targets.forEach(([, node], index) => markers.set(node, (markers.get(node) ?? '') + markerOf(index)));
  for (const [node, marker] of markers) {
    if (isElement(node)) node.setAttribute('alt', marker + attribute(node, 'alt'));
    else node.textContent = node.textContent.replace(/(?=\S)/, marker);
  }
}

/** Takes the markers out, and notes where the line of each began. Of two targets with one name, the first counts. */
export function readMarkers(
  marked: string,
  targets: Targets,
): { text: string; anchors: Map<string, number> } {
  const anchors = new Map<string, number>();
  let text = '';
  let lineStart = 0;
  marked.split(MARKER).forEach((piece, index) => {
    if (index % 2 === 1) {
      const name = targets[Number(piece)]?.[0];
      if (name && !anchors.has(name)) anchors.set(name, lineStart);
      return;
    }
    const shown = printable(piece);
    const lineBreak = shown.lastIndexOf('\n');
    if (lineBreak >= 0) lineStart = text.length + lineBreak + 1;
    text += shown;
  });
  return { text, anchors };
}
