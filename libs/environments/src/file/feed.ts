import { MB } from '@world/common';
import { aside, type CommandInput, type OsContext, outside, type Result } from '@world/sdk';
import { extractDocument, feedRootOf, paginate } from '@world/web';
import type { OpenFile } from '@world/workspace';
import { noSuchPage } from '../paging';
import { hint, SOURCE } from './screen';
import type { TextFile } from './text-file';

/** A larger feed is shown as its source, which need not be held whole. */
const MAX_FEED_MB = 20;

/**
 * The entries of a feed. Nothing if it is no feed, or if its source is asked for. They have no line numbers, since
 * those belong to the source.
 */
export async function shownAsFeed(
  file: OpenFile,
  { sample }: TextFile,
  flags: CommandInput['flags'],
  { agent, signal }: OsContext,
): Promise<Result | undefined> {
  const wantsSource = flags.raw === 'true' || (flags.lines ?? flags.find) !== undefined;
  if (wantsSource || file.size > MAX_FEED_MB * MB || !feedRootOf(sample)) return undefined;
  const { text, isMarkdown } = await extractDocument(await file.read(), { account: agent.account, signal });
  if (!isMarkdown) return undefined;

  const pages = paginate(text);
  const number = Number(flags.page ?? 1);
  const pageHint = (page: number) => hint('read', file.path, { page: `${page}` });
  if (number > pages.length) throw noSuchPage(number, pages.length, [pageHint(pages.length)]);
  const place = pages.length > 1 ? `, page ${number} of ${pages.length}` : '';
  return {
    output: [
      aside(`${file.path}: the entries of a feed${place}. --lines shows its XML.`),
      outside(SOURCE, pages[number - 1]!.trim()),
    ],
    abridged: true,
    hints: [
      ...(number < pages.length ? [pageHint(number + 1)] : []),
      hint('read', file.path, { lines: '1-' }),
    ],
  };
}
