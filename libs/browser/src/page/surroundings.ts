import { collapseSpaces } from '@world/common';
import { withoutClocks } from './clocks';
import { hasRealHref, isField } from './control';
import {
  type Box,
  hasWords,
  isInside,
  isText,
  isWidget,
  type Leaf,
  type Place,
  placesAround,
  sizeOf,
  textOf,
  type Widget,
} from './tree';

/** A box with more leaves than this is a region of the page, not a row or a card. */
const MOST_LEAVES = 80;
const LONGEST_TEXT = 2000;
const ROWS: Box['kind'][] = ['row', 'item', 'card', 'dialog'];

export interface Surroundings {
  /** The other words in its row, list item, card or dialog. */
  text: string;
  /** Those of them that tell its row from others, and that filling in a form does not change. */
  identity: string;
  /** What the fields of its row hold, if nothing else tells that row from others. */
  values?: string;
}

interface Placed {
  widget: Widget;
  leaf: Leaf;
}

/** What each control belongs to. */
export function surroundingsOf(leaves: Leaf[]): Map<Widget, Surroundings> {
  const groups = new Map<string, Placed[]>();
  for (const leaf of leaves) {
    if (!isWidget(leaf.node)) continue;
    const { label, data } = leaf.node;
    const key = JSON.stringify([data.role, collapseSpaces(label), hasRealHref(data) && data.href]);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push({ widget: leaf.node, leaf });
  }
  return new Map([...groups.values()].flatMap((twins) => surroundingsOfTwins(twins, leaves)));
}

/** The last heading before each control. */
export function headingsOf(leaves: Leaf[]): Map<Widget, string | undefined> {
  const headings = new Map<Widget, string | undefined>();
  let heading: string | undefined;
  for (const leaf of leaves) {
    if (isWidget(leaf.node)) headings.set(leaf.node, heading);
    if (isInside(leaf, 'heading')) heading = textOf(leaf);
  }
  return headings;
}

/** Twins are controls that look the same, such as the Delete buttons of a table. */
function surroundingsOfTwins(twins: Placed[], leaves: Leaf[]): [Widget, Surroundings][] {
  const rows = twins.map((twin, index) => {
    const place = rowOf(twin, twins[index - 1], twins[index + 1], leaves);
    const inside = place ? leaves.slice(place.start, place.end) : [];
    const words = (some: Leaf[]) => wordsOf(some.filter((leaf) => leaf !== twin.leaf && isTelling(leaf)));
    const firstField = inside.findIndex(({ node }) => isWidget(node) && isField(node.data));
    const text = words(inside);
    if (firstField < 0) return { text, steady: text };
    const values = JSON.stringify(inside.map(({ node }) => isWidget(node) && node.data.value));
    const isSteady = ({ parent: { message } }: Leaf) => !message || sizeOf(message) >= sizeOf(place!);
    const [steady, lead] = [inside, inside.slice(0, firstField + 1)].map((some) =>
      words(some.filter(isSteady)),
    );
    // The label of a row's first field says nothing of what a lone button acts on.
    const needsRow = twins.length === 1 && firstField === 0 && !isField(twin.widget.data);
    return {
      text,
      values,
      steady: steady!,
      lead: needsRow && /row|item/.test(place!.box.kind) ? undefined : lead,
    };
  });
  // Totals and complaints follow a field, so what precedes it serves better, if that tells the rows apart.
  const leads = new Set(rows.map(({ lead = '' }) => lead).filter((lead) => /\p{L}/u.test(lead)));
  const leadsDiffer = twins.length === 1 || leads.size === twins.length;
  const identities = rows.map(({ steady, lead }) =>
    withoutClocks(collapseSpaces(leadsDiffer ? (lead ?? steady) : steady)),
  );
  const counts = new Map<string, number>();
  for (const identity of identities) counts.set(identity, (counts.get(identity) ?? 0) + 1);
  return twins.map(({ widget }, index) => {
    const identity = identities[index]!;
    // Rows with the same text cannot be told apart, so their identity changes whenever their number does.
    const alike = hasRealHref(widget.data) ? 1 : counts.get(identity)!;
    const { text, values } = rows[index]!;
    return [widget, { text, identity: `${alike} ${identity}`, values: alike > 1 ? values : undefined }];
  });
}

/** The nearest row that says something, or else the largest box that holds no twin. */
function rowOf(own: Placed, before: Placed | undefined, after: Placed | undefined, leaves: Leaf[]) {
  const small = placesAround(own.leaf).filter((place) => sizeOf(place) <= MOST_LEAVES);
  const saysMore = ({ start, end }: Place) =>
    leaves.slice(start, end).some((leaf) => leaf !== own.leaf && isTelling(leaf));
  const row = small.find((place) => ROWS.includes(place.box.kind) && saysMore(place));
  if (row || !(before ?? after) || hasRealHref(own.widget.data)) return row;
  return small.findLast(
    ({ start, end }) => start > (before?.leaf.position ?? -1) && end <= (after?.leaf.position ?? end),
  );
}

/** Buttons are the same in every row, and change their labels as they are used. */
function isTelling(leaf: Leaf): boolean {
  const { node, parent } = leaf;
  const isAction = !isText(node) && (/^(?:button|menuitem|option)$/.test(node.data.role) || node.isGuessed);
  return !isAction && parent.box.kind !== 'timer' && hasWords(textOf(leaf).slice(0, LONGEST_TEXT));
}

function wordsOf(leaves: Leaf[]): string {
  let words = '';
  // Whole leaves only, since secrets have yet to be hidden.
  for (const leaf of leaves) {
    const text = textOf(leaf);
    if (words.length < LONGEST_TEXT && text.length < LONGEST_TEXT) words += `${words && ' · '}${text.trim()}`;
  }
  return words;
}
