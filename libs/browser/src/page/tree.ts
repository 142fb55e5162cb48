import type { BoxOf, ControlData } from '../scripts/page-data';
import type { PageDocument } from './page-document';

/** A page with its frames in place. Its text is still as the page wrote it, secrets and all. */
export type TreeNode = string | Box | Widget;
export type Box = BoxOf<TreeNode>;

/** A control in the tree. */
export interface Widget {
  kind: 'control';
  data: ControlData;
  document: PageDocument;
  /** Empty once it has its label. */
  children: TreeNode[];
  /** With the page's spacing, which may be part of a secret. */
  label: string;
  /** All its text, if the label is only a part of that. */
  wholeText?: string;
  /** Set if it has no words of its own: whether the label is only a hint from its markup. */
  isGuessed?: boolean;
}

export const isText = (node?: TreeNode): node is string => typeof node === 'string';
export const isWidget = (node?: TreeNode): node is Widget =>
  typeof node === 'object' && node.kind === 'control';
export const isBox = (node?: TreeNode): node is Box => typeof node === 'object' && node.kind !== 'control';

export const box = (kind: Box['kind'], ...children: TreeNode[]): Box => ({ kind, children });

export const hasWords = (text: string) => /[\p{L}\p{N}]/u.test(text);

/** Text that is not blank, or a control, and where it stands. */
export interface Leaf {
  node: string | Widget;
  /** Among all the leaves. */
  position: number;
  /** Among its parent's children. */
  index: number;
  parent: Place;
}

/** A box, and the leaves that it holds: from `start` up to `end`. */
export interface Place {
  box: Box;
  parent?: Place;
  start: number;
  end: number;
  /** The nearest box around it, or itself, that looks like a hint or a complaint. */
  message?: Place;
}

/** The leaves in reading order, and the places of the boxes, outermost first. */
export function outline(root: Box): { leaves: Leaf[]; places: Place[] } {
  const leaves: Leaf[] = [];
  const places: Place[] = [];
  const visit = (box: Box, parent?: Place) => {
    const place: Place = { box, parent, start: leaves.length, end: 0 };
    place.message = box.isMessage ? place : parent?.message;
    places.push(place);
    for (const [index, node] of box.children.entries()) {
      if (isBox(node)) visit(node, place);
      else if (isWidget(node) || node.trim()) {
        leaves.push({ node, position: leaves.length, index, parent: place });
      }
    }
    place.end = leaves.length;
  };
  visit(root);
  return { leaves, places };
}

/** Innermost first. */
export function placesAround({ parent }: Leaf): Place[] {
  const places = [];
  for (let place: Place | undefined = parent; place; place = place.parent) places.push(place);
  return places;
}

export const sizeOf = ({ start, end }: Place) => end - start;

/** The smallest box that holds both. */
export function placeOfBoth(leaf: Leaf, { position }: Leaf): Place {
  return placesAround(leaf).find(({ start, end }) => start <= position && position < end)!;
}

export function isInside(leaf: Leaf, ...kinds: Box['kind'][]): boolean {
  return placesAround(leaf).some(({ box }) => kinds.includes(box.kind));
}

export function replace({ parent, index }: Leaf, node: TreeNode): void {
  parent.box.children[index] = node;
}

export const textOf = ({ node }: Leaf) => (isText(node) ? node : node.label);
