import { formatSize, formatTime } from '@world/common';
import { aside, CommandError, type CommandInput, type OsContext, outside, type Result } from '@world/sdk';
import type { AgentFiles, Entry, Listing } from '@world/workspace';
import { posix } from 'node:path';
import { noSuchPage } from '../paging';
import { unusedPage } from '../unused-page';
import { hint, SOURCE } from './screen';

const PAGE_ENTRIES = 100;
const MAX_PIPED_ENTRIES = 100_000;

export async function list(
  files: AgentFiles,
  { text, flags }: CommandInput,
  { piped }: OsContext,
): Promise<Result> {
  const asJson = flags.json === 'true';
  if (piped) {
    return { ...whole(await files.list(text, 0, MAX_PIPED_ENTRIES), asJson), notice: unusedPage(flags) };
  }

  const page = Number(flags.page ?? 1);
  const listing = await files.list(text, (page - 1) * PAGE_ENTRIES, page * PAGE_ENTRIES);
  const { path, count, entries } = listing;
  const pages = Math.max(1, Math.ceil(count / PAGE_ENTRIES));
  const pageHint = (page: number) => hint('list', path, { ...flags, page: `${page}` });
  if (page > pages) throw noSuchPage(page, pages, [pageHint(pages)]);
  if (count === 0 && !asJson) return { output: aside(`${path} is empty.`) };

  const size = count === 1 ? '1 entry' : `${count} entries`;
  const heading = `${path}: ${size}${pages > 1 ? `, page ${page} of ${pages}` : ''}`;
  const body = asJson ? JSON.stringify({ data: entries }) : entries.map(rowOf).join('\n');
  return {
    output: [...(listing.isFolder ? [aside(heading)] : []), outside(SOURCE, body)],
    abridged: pages > 1,
    hints: page < pages ? [pageHint(page + 1)] : offerFirstFile(listing),
  };
}

function whole({ path, count, entries }: Listing, asJson: boolean): Result {
  if (count > MAX_PIPED_ENTRIES) {
    const message = `${path} has ${count} entries, and a whole list holds at most ${MAX_PIPED_ENTRIES}.`;
    throw new CommandError(message, { code: 'too_large' });
  }
  const lines = asJson ? [JSON.stringify({ data: entries })] : entries.map(({ name }) => onOneLine(name));
  return { bytes: [Buffer.from(lines.map((line) => `${line}\n`).join(''))] };
}

function rowOf({ name, type, size, modified }: Entry): string {
  const kind = type === 'file' ? formatSize(size) : type;
  return `${onOneLine(name)}${type === 'folder' ? '/' : ''}  ${kind}  ${formatTime(modified.getTime())}`;
}

/** The shell can put a line break in a name. */
function onOneLine(name: string): string {
  return /\p{Cc}/u.test(name) ? JSON.stringify(name) : name;
}

function offerFirstFile({ path, isFolder, entries }: Listing): string[] {
  const file = entries.find(({ type, name }) => type === 'file' && /^\w[\w.-]{0,60}$/.test(name));
  return file ? [hint('read', isFolder ? posix.join(path, file.name) : path)] : [];
}
