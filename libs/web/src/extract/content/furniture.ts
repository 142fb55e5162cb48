import { type Block, type Box, isMostlyLinks } from './boxes';
import type { Role } from './roles';
import type { Survey } from './survey';

const NAMES: Role[] = [
  ...(['footer', 'consent', 'overlay', 'signup', 'advert', 'comment'] as const),
  ...(['sharing', 'related', 'breadcrumb'] as const),
];
/** These names also fit content, such as a restaurant's menu, so they count only on what is mostly links. */
const NAMES_OF_MENUS: Role[] = ['navigation', 'sidebar', 'header', 'pager'];

/** Whether a block is in a part that the page's tags or ARIA roles set apart from its content. */
export function isInLandmark(page: Survey, block: Block): boolean {
  const { roles } = block;
  const part = (role: Role) => partOf(page, block, role);
  const [nav, main] = [part('<nav>'), roles.get('<main>')];
  const isTableOfContents = nav && main && nav.counts.length > main.counts.length / 2;
  return Boolean(
    (nav && !isTableOfContents) ||
    part('<footer>') ||
    part('<dialog>') ||
    // Manuals put notes and footnotes in asides.
    (part('<aside>') && !part('documentation') && !part('reference')) ||
    (part('<header>') && !main && !roles.has('<article>')),
  );
}

/** Whether a block is in a landmark, or in a part whose class or id names it as a menu, a banner or the like. */
export function isFurniture(page: Survey, block: Block): boolean {
  const named = (roles: Role[]) =>
    roles.flatMap((role) => partOf(page, block, role) ?? []).filter((box) => page.shareOf(box) < 0.5);
  return (
    isInLandmark(page, block) ||
    named(NAMES).length > 0 ||
    named(NAMES_OF_MENUS).some(({ counts }) => isMostlyLinks(counts))
  );
}

/** The box that gives a block a role, unless it holds the title and so only describes the layout. */
export function partOf(page: Survey, { roles }: Block, role: Role): Box | undefined {
  const box = roles.get(role);
  return box && !page.holdsTitle(box) ? box : undefined;
}
