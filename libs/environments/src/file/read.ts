import { formatSize, toUtf8 } from '@world/common';
import { aside, CommandError, type CommandInput, type OsContext, outside, type Result } from '@world/sdk';
import { isCompoundFile, isZip, startsLikeOffice } from '@world/web';
import type { AgentFiles, OpenFile } from '@world/workspace';
import { withNotices } from '../notices';
import { noSuchPage } from '../paging';
import { unusedPage } from '../unused-page';
import { describeBinary, SIGNATURE_BYTES, textIn } from './document';
import { shownAsFeed } from './feed';
import { nearestPassages } from './nearest-passages';
import { type NumberedPage, numberedPage } from './numbered-page';
import { hint, SOURCE } from './screen';
import { Selection } from './selection';
import { isCut, type Source } from './text-file';

type Flags = CommandInput['flags'];

const CHUNK_BYTES = 256 * 1024;
const CONTEXT_LINES = 10;

export async function read(
  files: AgentFiles,
  { text: path, flags }: CommandInput,
  context: OsContext,
): Promise<Result> {
  if (context.piped) return piped(await files.open(path), flags, context);
  return files.read(path, async (file) => {
    const { text, document } = await textIn(file, flags, context);
    if (!text) return describeBinary(file);
    const feed = await shownAsFeed(file, text, flags, context);
    if (feed) return feed;
    const nearest = () => document && nearestPassages(file.path, document, flags, context.signal);
    return shown(file.path, new Selection(text, flags, document?.isMarkdown), flags, nearest);
  });
}

/** The file stays open until its bytes have been taken, or the command is stopped. */
async function piped(file: OpenFile, flags: Flags, context: OsContext): Promise<Result> {
  const close = () => void file.close().catch(() => {});
  context.signal.addEventListener('abort', close);
  const closing = async function* (bytes: AsyncIterable<Buffer>) {
    try {
      yield* bytes;
    } finally {
      close();
    }
  };
  try {
    const start = await file.read(0, SIGNATURE_BYTES);
    const choosesLines = (flags.lines ?? flags.find) !== undefined;
    // Scripts copy and unpack Office files through pipes, so their text goes only where lines are asked for.
    const isCopied = flags.raw === 'true' || (!choosesLines && (isZip(start) || isCompoundFile(start)));
    const { text } = isCopied ? {} : await textIn(file, flags, context);
    const source = text?.source ?? file;
    const bytes = text && choosesLines ? chosen(new Selection(text, flags)) : between(source, 0, source.size);
    const encoding = text?.otherEncoding;
    const notices = [
      encoding && `${file.path} was converted from ${encoding} to UTF-8. For its exact bytes, add --raw.`,
      !text &&
        flags.raw !== 'true' &&
        startsLikeOffice(start) &&
        `${file.path} was passed on as its bytes. With --lines 1- a pipe gets its text.`,
      unusedPage(flags),
    ];
    return withNotices({ bytes: closing(encoding ? toUtf8(encoding, bytes) : bytes) }, notices);
  } catch (error) {
    close();
    throw error;
  }
}

async function* chosen(selection: Selection): AsyncGenerator<Buffer> {
  for await (const batch of selection.lines()) {
    // Only the first line of a batch can have begun in an earlier one, and so be too long to hold.
    const long = batch[0] && isCut(batch[0]) ? batch.shift() : undefined;
    if (long) yield* between(selection.file.source, long.start, long.end);
    if (batch.length > 0) yield Buffer.concat(batch.map(({ bytes }) => bytes));
  }
  if (selection.caveat) throw new CommandError(selection.caveat, { code: 'too_large' });
}

async function* between(source: Source, start: number, end: number): AsyncGenerator<Buffer> {
  for (let at = start; at < end; at += CHUNK_BYTES) yield source.read(at, Math.min(end, at + CHUNK_BYTES));
}

/** `nearest` answers in place of `--find`, if that chooses no line. */
async function shown(
  path: string,
  selection: Selection,
  flags: Flags,
  nearest: () => Promise<Result | undefined> | undefined,
): Promise<Result> {
  if (selection.file.source.size === 0) return { output: aside(`${path} is empty.`) };
  const number = Number(flags.page ?? 1);
  const page = await numberedPage(selection, number);
  const pageHint = (page: number) => hint('read', path, { ...flags, page: `${page}` });
  if (number > page.pages) throw noSuchPage(number, page.pages, [pageHint(page.pages)]);
  const notice = selection.caveat;
  if (page.rows.length === 0) {
    const where = flags.lines ? `of those in ${path}` : `of ${path}`;
    return (await nearest()) ?? { output: aside(`No line ${where} holds all of those words.`), notice };
  }

  const around = `${Math.max(1, page.first - CONTEXT_LINES)}-${page.first + CONTEXT_LINES}`;
  return {
    output: [aside(`${path}: ${headingOf(selection, page, number)}`), outside(SOURCE, page.rows.join('\n'))],
    abridged: page.pages > 1,
    hints: [
      ...(number < page.pages ? [pageHint(number + 1)] : []),
      ...(flags.find ? [hint('read', path, { lines: around })] : []),
    ],
    notice,
  };
}

function headingOf(
  { words, total, file }: Selection,
  { first, last, pages, isCounted }: NumberedPage,
  number: number,
): string {
  const range = first === last ? `line ${first}` : `lines ${first}-${last}`;
  const lines = words.length > 0 ? `matches in ${range}` : range;
  const extent = total === undefined ? ` of a ${formatSize(file.source.size)} file` : ` of ${total}`;
  if (pages === 1) return lines + extent;
  return `${lines}${extent}, page ${number}${isCounted ? ` of ${pages}` : ' and more follow'}`;
}
