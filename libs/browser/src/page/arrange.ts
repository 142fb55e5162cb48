import { type Box, box, isInside, isText, isWidget, type Leaf, outline, type Place, textOf } from './tree';

/** A menu with more links than this would crowd the content off the first page. */
const MOST_LINKS = 15;

/** Puts an open dialog first, and long menus that stand before the content last. */
export function arrange(root: Box): Box {
  const { leaves, places } = outline(root);
  const dialogs = places.filter(
    (place) => place.box.isModal && place.end > place.start && !isWithinModal(place),
  );
  const contentStart = startOfContent(leaves, places);
  const menus: Place[] = [];
  for (const place of places) {
    const isBefore = place.end <= contentStart && place.start >= (menus.at(-1)?.end ?? 0);
    if (isBefore && !place.box.isModal && !isWithinModal(place) && isLongMenu(place, leaves)) {
      menus.push(place);
    }
  }
  const isBlocked = leaves.some(({ node }) => isWidget(node) && node.data.isInert);
  const [first, last] = [dialogs.map(takeOut), menus.map(takeOut)];
  menus[0]?.box.children.push('(Menus are at the end.)');
  return {
    kind: 'block',
    children: [
      ...first.flatMap((dialog) => [heading('Dialog'), dialog]),
      first.length > 0 ? heading(isBlocked ? 'Behind the dialog, out of reach' : 'Page') : '',
      root,
      last.length > 0 ? heading('Menus') : '',
      ...last,
    ],
  };
}

const heading = (text: string): Box => ({ ...box('heading', text), number: 1 });

function takeOut(place: Place): Box {
  const moved = { ...place.box };
  Object.assign(place.box, { kind: 'block', children: [] });
  return moved;
}

function isWithinModal({ parent }: Place): boolean {
  return !!parent && (!!parent.box.isModal || isWithinModal(parent));
}

/** The top heading of the main part, or failing that the best other sign of it. */
function startOfContent(leaves: Leaf[], places: Place[]): number {
  const filled = places.filter(({ start, end }) => end > start);
  const main = filled.find(({ box }) => box.kind === 'main');
  const titles = filled.filter(({ box, start }) => {
    const { node } = leaves[start]!;
    // A linked one is usually the site's name.
    return box.kind === 'heading' && box.number === 1 && isText(node) && start >= (main?.start ?? 0);
  });
  const prose = leaves.findIndex(
    (leaf) => isText(leaf.node) && leaf.node.length > 150 && !isInside(leaf, 'nav'),
  );
  const lastMenuEnd = filled.find(({ box }) => box.kind === 'nav')?.end;
  return titles[0]?.start ?? main?.start ?? (prose >= 0 ? prose : (lastMenuEnd ?? 0));
}

function isLongMenu({ box, start, end }: Place, leaves: Leaf[]): boolean {
  if (end - start <= MOST_LINKS) return false;
  const inside = leaves.slice(start, end);
  const controls = inside.map(({ node }) => node).filter(isWidget);
  if (controls.length <= MOST_LINKS) return false;
  if (box.kind === 'nav') return true;
  const lengthOf = (some: Leaf[]) => some.reduce((sum, leaf) => sum + textOf(leaf).length, 0);
  const isMostlyLinks = lengthOf(inside.filter(({ node }) => isText(node))) < lengthOf(inside) / 3;
  return isMostlyLinks && !controls.some(({ data }) => data.isEditable);
}
