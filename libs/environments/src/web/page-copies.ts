import { formatSize, MB, MINUTE_MS, within } from '@world/common';
import type { Agent } from '@world/sdk';
import { DatabaseUnavailableError, type PageCopyRepository } from '@world/store';
import type { Page } from '@world/web';
import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';

const LIMITS = { keptMs: 30 * MINUTE_MS, bytesPerKey: 64 * MB, copiesPerKey: 1000 };
/** Compressed, like all sizes here. */
const LARGEST_COPY = 16 * MB;
/** Reading the web does not depend on the database, so it does not wait long for it. */
const MAX_WAIT_MS = 3000;

/** A stored format, which workers of two releases may share. Paging needs no more of a page. */
export type PageCopy = Pick<Page, 'url' | 'text' | 'isMarkdown' | 'hasMoreProse' | 'caveat'>;

/** The pages that agents have opened, so that reading on neither skips nor repeats, whichever worker is asked. */
export class PageCopies {
  constructor(private readonly repository: PageCopyRepository) {}

  /** Gives the reason if it could not be kept. */
  async keep(
    agent: Agent,
    name: string,
    { url, text, isMarkdown, hasMoreProse, caveat }: PageCopy,
  ): Promise<string | undefined> {
    const bytes = await promisify(gzip)(JSON.stringify({ url, text, isMarkdown, hasMoreProse, caveat }), {
      level: 1,
    });
    const fits = bytes.length <= LARGEST_COPY;
    // An empty copy takes the place of an older one.
    const saving = this.repository.put(agent, name, fits ? bytes : Buffer.alloc(0), LIMITS);
    if (!(await unlessUnavailable(saving.then(() => true)))) return 'the database is not answering';
    return fits ? undefined : `it is over ${formatSize(LARGEST_COPY)} when compressed`;
  }

  async find(agent: Agent, name: string): Promise<PageCopy | undefined> {
    const bytes = await unlessUnavailable(this.repository.find(agent, name));
    if (!bytes?.length) return undefined;
    return JSON.parse((await promisify(gunzip)(bytes)).toString()) as PageCopy;
  }
}

function unlessUnavailable<Value>(query: Promise<Value>): Promise<Value | undefined> {
  return within(MAX_WAIT_MS, query).catch((error: unknown) => {
    if (error instanceof DatabaseUnavailableError) return undefined;
    throw error;
  });
}
