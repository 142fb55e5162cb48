import { collapseSpaces, fold } from '@world/common';
import { LIMITS } from '../scripts/limits';
import { hasRealHref, isField, isToggle, wordsOfDropdown } from './control';
import { columnHeaderOf } from './tables';
import {
  type Box,
  box,
  hasWords,
  isBox,
  isInside,
  isText,
  isWidget,
  type Leaf,
  outline,
  placeOfBoth,
  placesAround,
  replace,
  sizeOf,
  textOf,
  type TreeNode,
  type Widget,
} from './tree';

/** A control with more text than this is named by its heading or its first words, and the rest follows its mark. */
const LONGEST_CONTENT = 80;
const LONGEST_NEIGHBOUR = 60;

/** The form in which labels are compared. */
export function plainLabel(text: string): string {
  const plain = collapseSpaces(fold(text));
  let end = plain.length;
  while (end > 0 && ' :*'.includes(plain[end - 1]!)) end--;
  return plain.slice(0, end).replace(/^\* ?/, '') || plain;
}

/** Words between single spaces. In scripts that are written without spaces, each character is a word. */
export function spaced(text: string): string {
  return ` ${text
    .replace(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu, ' $& ')
    .replace(/[^\p{L}\p{N}\p{M}]+/gu, ' ')
    .trim()} `;
}

/** Gives each control its label, and takes that text out of the flow. Afterwards no control has children. */
export function labelControls(root: Box): void {
  labelByContent(root);
  const { leaves } = outline(root);
  for (const [index, leaf] of leaves.entries()) {
    if (isWidget(leaf.node)) labelByNeighbours(leaf, leaf.node, leaves[index - 1], leaves[index + 1]);
  }
  for (const [index, leaf] of leaves.entries()) {
    if (isRepeatedPicture(leaf, [leaves[index - 1], leaves[index + 1]])) replace(leaf, (leaf.node = ''));
  }
}

function labelByContent(parent: Box | Widget): void {
  parent.children = parent.children.flatMap((node) => {
    if (isText(node)) return node;
    labelByContent(node);
    return isBox(node) ? node : unwrap(node);
  });
}

/** The nodes that stand for a control and its content. */
function unwrap(widget: Widget): TreeNode[] {
  const content: Box = { kind: 'span', children: widget.children };
  const { data } = widget;
  widget.children = [];
  const { leaves, places } = outline(content);
  const inner = leaves.map(({ node }) => node).filter(isWidget);
  const texts = leaves.filter((leaf) => isText(leaf.node) && leaf.parent.box.kind !== 'image');
  const sole = inner.length === 1 && data.role !== 'listbox' ? inner[0]! : undefined;
  if (sole && (texts.length === 0 || (data.role === 'combobox' && sole.data.isEditable))) {
    merge(widget, sole);
    return content.children;
  }
  const whole = texts.map(textOf).join(' ');
  if (isField(data)) {
    const isOnlyValue = inner.length === 0 && collapseSpaces(whole) === collapseSpaces(data.value ?? '');
    return isOnlyValue ? [widget] : [widget, box('block', content)];
  }

  const hasParts = inner.length > 0 || places.some(({ box }) => box.kind === 'cell');
  const heading = places.find(({ box }) => box.kind === 'heading')?.box;
  if (!hasParts && collapseSpaces(whole).length <= LONGEST_CONTENT && !(heading && texts.length > 1)) {
    const isNamed = data.caption ?? data.name ?? data.title;
    widget.label = hasWords(whole) || !isNamed ? whole.trim() : '';
    return [heading ? { ...heading, children: [widget] } : widget];
  }
  const worded = texts.filter((leaf) => hasWords(textOf(leaf)));
  const title = worded.find((leaf) => isInside(leaf, 'heading')) ?? worded[0];
  if (!title) return [widget, ...content.children];
  widget.label = textOf(title).trim();
  widget.wholeText = whole;
  replace(title, widget.label.length > LIMITS.labelLength ? box('span', widget, ' ', title.node) : widget);
  return content.children;
}

/** A wrapper and the one control inside it, such as a tab and its link, are one control. */
function merge({ data: outer }: Widget, { data: inner }: Widget): void {
  const isPlain = inner.role === 'link' || inner.role === 'button' || inner.role === 'clickable';
  if (outer.role === 'combobox' ? inner.role === 'textbox' : isPlain && outer.role !== 'clickable') {
    inner.role = outer.role;
  }
  inner.states = [...new Set([...inner.states, ...outer.states])];
  inner.name ??= outer.name;
  inner.isFocused ||= outer.isFocused;
}

function labelByNeighbours(leaf: Leaf, widget: Widget, before?: Leaf, after?: Leaf): void {
  const { data } = widget;
  if (widget.label) return;
  const take = (neighbour: Leaf) => {
    const text = textOf(neighbour);
    replace(neighbour, (neighbour.node = ''));
    return text;
  };
  const row = placesAround(leaf).find(({ box }) => box.kind === 'row');
  const neighbours = (isToggle(data) ? [after, before] : [before])
    .filter((other): other is Leaf => !!other && isText(other.node) && !isInside(other, 'heading', 'image'))
    // What stands above a table of data is no name for the box in its first cell.
    .filter((other) => !row || !isInside(leaf, 'header') || placesAround(other).includes(row))
    .sort((a, b) => sizeOf(placeOfBoth(leaf, a)) - sizeOf(placeOfBoth(leaf, b)));
  let label = [data.caption, data.name].find((text) => text && hasWords(text)) ?? data.caption;
  if (!label && (isField(data) || isToggle(data))) {
    const hasOwnWords = !!(data.placeholder ?? data.title ?? wordsOfDropdown(data));
    const near = neighbours.find((other) => mayLabel(other, leaf, hasOwnWords, after));
    const header = columnHeaderOf(leaf);
    const isOwn = near && (!header || placesAround(near).some(({ box }) => box === header.cell));
    label = isOwn ? take(near) : (data.placeholder ?? data.title ?? (header?.text || undefined));
  }
  label ??= data.name ?? data.title;
  widget.isGuessed = !label;
  widget.label = (label ?? data.hint ?? '').trim();
  const plain = plainLabel(widget.label);
  const repeat = label && neighbours.find((other) => plainLabel(textOf(other)) === plain);
  if (repeat && !data.caption && !columnHeaderOf(leaf)) take(repeat);
}

/** Short text that reads like a label. A field with words of its own takes only a clear one. */
function mayLabel(text: Leaf, field: Leaf, hasOwnWords: boolean, after?: Leaf): boolean {
  const words = collapseSpaces(textOf(text));
  const shared = placeOfBoth(field, text);
  const isMessage = text.parent.message && sizeOf(text.parent.message) < sizeOf(shared);
  if (!hasWords(words) || words.length > LONGEST_NEIGHBOUR || isMessage) return false;
  if (words.endsWith(':')) return text.position < field.position;
  if (isInside(text, 'header') && shared.box.kind !== 'row') return false;
  const hasNote = isText(after?.node) && shared.start === text.position;
  const isPair = sizeOf(shared) === 2 || (sizeOf(shared) === 3 && hasNote);
  const isSentence = /[.!]$/.test(words);
  return hasOwnWords ? (isPair && !isSentence) || words.endsWith('*') : isPair || !isSentence;
}

/** A picture, or a linked one, beside the words or the link that say the same. */
function isRepeatedPicture({ node, parent }: Leaf, neighbours: (Leaf | undefined)[]): boolean {
  if (isText(node)) {
    const isSame = (other?: Leaf) =>
      !!other &&
      textOf(other).length < node.length * 3 &&
      plainLabel(textOf(other)).includes(plainLabel(node));
    return parent.box.kind === 'image' && neighbours.some(isSame);
  }
  if (node.isGuessed === undefined || node.data.role !== 'link' || !hasRealHref(node.data)) return false;
  return neighbours.some(
    (other) => isWidget(other?.node) && other.node.data.href === node.data.href && !other.node.isGuessed,
  );
}
