import { type Box, sizeOf, totalsOf } from './boxes';
import type { Layout, Run } from './layout';
import type { PageKind } from './page-kind';
import { roleList } from './roles';

/** A picture in one of these goes with it, unless some of its text is kept. */
const AROUND_CONTENT = roleList(
  '<nav>',
  '<header>',
  '<footer>',
  '<aside>',
  '<dialog>',
  'footer',
  'overlay',
  'sharing',
  'related',
  'advert',
  'signup',
  'byline',
  'comment',
);

/** Removes the blocks that are not kept. A picture, a frame or a rule stays if a kept block is beside it. */
export function prune(
  { blocks, runs, elements, root }: Layout,
  kept: boolean[],
  { isSimple }: PageKind,
): void {
  const keptIn = totalsOf(blocks, ({ index }) => Number(kept[index]));
  let position = 0;
  const stays = ({ box, block, counts }: Run) => {
    if (block) return kept[position++];
    const isApart = AROUND_CONTENT.some((role) => box.roles.has(role) && keptIn(box.roles.get(role)!) === 0);
    if (isApart) return false;
    // A link without words is a button or a banner, unless it is a picture among content.
    const isLink = counts.links > 0 || box.tag === 'a';
    if (isLink && !isSimple) return counts.images > 0 && kept[position - 1] && kept[position];
    // Two blocks each way, as a caption may stand between.
    return keptIn({ start: position - 2, end: position + 2 }) > 0;
  };

  const staying = new Set<Box | undefined>([root]);
  for (const run of runs) {
    if (!stays(run)) run.nodes.forEach((node) => node.remove());
    else for (let box = run.box; !staying.has(box); box = box.parent!) staying.add(box);
  }
  for (const [box, element] of elements) {
    if (sizeOf(box) > 0 && !staying.has(box) && staying.has(box.parent)) element.remove();
  }
}
