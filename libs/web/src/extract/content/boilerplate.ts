import { type Block, type Box, isMostlyLinks } from './boxes';
import { PHRASES } from './phrases';
import { type Role, roleList } from './roles';
import type { PageAnalysis } from './page-analysis';

const NAMES = roleList(
  'footer',
  'consent',
  'overlay',
  'signup',
  'advert',
  'comment',
  'sharing',
  'related',
  'breadcrumb',
);
/** These names also fit content, such as a restaurant's menu, so they count only on what is mostly links. */
const NAMES_OF_MENUS = roleList('navigation', 'sidebar', 'header', 'pager');
const PROMOTIONS = roleList(
  'advert',
  'signup',
  'sharing',
  'related',
  'consent',
  'overlay',
  'form',
  'contents',
);

/**
 * The box that gives a block a role. One that holds the title does not count, since its name only describes the
 * layout.
 */
export function partOf(page: PageAnalysis, { roles }: Block, role: Role): Box | undefined {
  const box = roles.get(role);
  return box && !page.holdsTitle(box) ? box : undefined;
}

/** Whether a block is in a part that the page's tags or ARIA roles set apart from its content. */
export function isInLandmark(page: PageAnalysis, block: Block): boolean {
  const part = (role: Role) => partOf(page, block, role) !== undefined;
  return (
    (part('<nav>') && !isTableOfContents(block)) ||
    (part('<footer>') && !part('quote')) ||
    part('<dialog>') ||
    // Manuals put notes and footnotes in asides.
    (part('<aside>') && !part('documentation') && !part('reference')) ||
    (part('<header>') && !block.roles.has('<main>') && !block.roles.has('<article>'))
  );
}

/** Whether a block is in a part that is named as a menu and is mostly links, or is a link that skips the menus. */
export function isInMenu(page: PageAnalysis, block: Block): boolean {
  if (block.counts.jumps >= block.counts.length && block.index < (page.title?.index ?? 0)) return true;
  const menus = lesserParts(page, block, NAMES_OF_MENUS);
  return menus.some(({ counts }) => isMostlyLinks(counts)) && !isTableOfContents(block);
}

/** Whether a block is in a landmark, a menu, or a part whose class or id names it as a banner or the like. */
export function isBoilerplate(page: PageAnalysis, block: Block): boolean {
  return isInLandmark(page, block) || isInMenu(page, block) || lesserParts(page, block, NAMES).length > 0;
}

/** A box that is named like a promotion is one only if it has something to click, or says so. */
export function isPromotion(page: PageAnalysis, block: Block): boolean {
  // A policy on cookies may well speak of signing in.
  const saysSo = () =>
    (PHRASES.appeal.test(block.text) && !block.roles.has('consent')) || /^advert/i.test(block.text);
  return lesserParts(page, block, PROMOTIONS).some(
    ({ counts }) => counts.controls > 0 || isMostlyLinks(counts) || saysSo(),
  );
}

/** Who wrote the text, or a story's caption. In a thread, where there is a name for each post, they are content. */
export function isCredit(page: PageAnalysis, block: Block): boolean {
  const isIn = (role: Role) => lesserParts(page, block, [role]).length > 0;
  return (
    (page.kind.isStory && isIn('caption')) || (isIn('byline') && page.templates[block.index]!.blocks === 1)
  );
}

function lesserParts(page: PageAnalysis, block: Block, roles: Role[]): Box[] {
  return roles.flatMap((role) => partOf(page, block, role) ?? []).filter((box) => page.shareOf(box) < 0.5);
}

function isTableOfContents({ roles }: Block): boolean {
  const [nav, main] = [roles.get('<nav>'), roles.get('<main>')];
  return Boolean(nav && main && nav.counts.length > main.counts.length / 2);
}
