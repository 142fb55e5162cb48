import { shorten } from '@world/common';
import { type Agent, PAGE_CHARACTERS, type Result } from '@world/sdk';
import { findPassages, type Fragment, locate, type Page, redirectNote } from '@world/web';
import type { OpenRequest } from './open-request';
import type { PageCopies, PageCopy } from './page-copies';
import { PageScreens } from './page-screens';

interface VisitServices {
  /** Gives the page with its secrets hidden. */
  read: () => Promise<Page>;
  copies: PageCopies;
  agent: Agent;
  signal: AbortSignal;
}

const outsideMain = (what: string) => `${what} outside the main content, so this is the page with --all.`;

/** One `web open` that shows page numbers. It keeps the text that they refer to as the agent's copy. */
export class PageVisit {
  constructor(
    private readonly request: OpenRequest,
    private readonly services: VisitServices,
  ) {}

  /** A page number refers to the agent's copy. Without one, the page is fetched afresh. */
  async open(): Promise<{ text: string; screens: PageScreens }> {
    const { page: number, all } = this.request;
    const { copies, agent, read } = this.services;
    const copy = number && (await copies.find(agent, this.nameOfCopy(all)));
    if (copy) return { text: copy.text, screens: this.screensOf(copy, all) };
    const page = await read();
    const remark = number && number > 1 ? 'No copy was open, so the page was fetched afresh.' : undefined;
    return { text: page.text, screens: await this.keep(page, all, remark) };
  }

  async find(words: string): Promise<Result> {
    const { read, signal } = this.services;
    const search = async (page: Page) => ({ page, found: await findPassages(page, words, { signal }) });
    const main = await search(await read());
    const screens = await this.keep(main.page, this.request.all);
    const { missing, coverage } = main.found;
    if (missing.length === 0 || !main.page.readAll) return screens.passages(main.found);

    const { page, found } = await search(await main.page.readAll());
    // A word that is only in a menu is no reason to prefer the menu to a passage that has the rest.
    const isBetter = found.missing.length < missing.length && found.coverage > coverage;
    if (isBetter) return (await this.keep(page, true, outsideMain('The best match is'))).passages(found);
    const elsewhere = missing.filter((word) => !found.missing.includes(word));
    return screens.passages({ ...main.found, missing: found.missing }, elsewhere);
  }

  async section(fragment: Fragment): Promise<Result> {
    const page = await this.services.read();
    const screens = await this.keep(page, this.request.all);
    const offset = await locate(page, fragment);
    if (offset !== undefined) return screens.section(fragment, offset);

    const everything = await page.readAll?.();
    const elsewhere = everything && (await locate(everything, fragment));
    if (!everything || elsewhere === undefined) {
      return screens.page(1, `The page has no ${shorten(fragment.name, 80)}, so this is its start.`);
    }
    return (await this.keep(everything, true, outsideMain('That place is'))).section(fragment, elsewhere);
  }

  async outline(isPiped = false): Promise<Result> {
    return (await this.open()).screens.outline(this.request.page, isPiped ? Infinity : PAGE_CHARACTERS);
  }

  private async keep(page: Page, all: boolean, remark?: string): Promise<PageScreens> {
    const problem = await this.services.copies.keep(this.services.agent, this.nameOfCopy(all), page);
    const matters = problem && page.text.length > PAGE_CHARACTERS;
    return this.screensOf(
      page,
      all,
      remark,
      matters ? `No copy could be kept, as ${problem}. Page numbers may shift.` : undefined,
    );
  }

  private screensOf(page: PageCopy, all: boolean, ...remarks: (string | undefined)[]): PageScreens {
    const { address, unused } = this.request;
    const lines = [redirectNote(address, page.url), page.caveat, ...unused, ...remarks];
    return new PageScreens(
      { address, all },
      page,
      lines.filter((line) => line !== undefined),
    );
  }

  private nameOfCopy(all: boolean): string {
    return `${all ? 'all' : 'main'} ${this.request.address}`;
  }
}
