import { encodeAs, encodingOf, type FileEncoding, formatSize, MB } from '@world/common';
import { CommandError, type CommandInput, outside, type Result } from '@world/sdk';
import type { AgentFiles, OpenFile } from '@world/workspace';
import { isPlainText } from './document';
import { nearestPlaces, type Span, showPlaces } from './places';
import { hint, SOURCE } from './screen';
import { asContent, encodeFor, indexOfText, inMemory, TextFile } from './text-file';

/** An edit holds the file whole. */
const MAX_EDIT_MB = 16;
const SHOWN_MATCHES = 5;
const COUNTED_MATCHES = 100;

/** Ends an edit with nothing changed. It shows lines of the file, which an error's message would not mark as such. */
class NoSingleMatch extends Error {
  constructor(readonly result: Result) {
    super();
  }
}

export async function edit(files: AgentFiles, { text, flags }: CommandInput): Promise<Result> {
  try {
    let shown = '';
    const { path, size } = await files.write(text, async (open) => {
      const { bytes, span } = await replace(await open(), flags.old ?? '', flags.new ?? '');
      shown = await showPlaces(bytes, [span]);
      return asContent(bytes);
    });
    return { output: [`Edited ${path} (${formatSize(size)}).`, outside(SOURCE, shown)] };
  } catch (error) {
    if (error instanceof NoSingleMatch) return error.result;
    throw error;
  }
}

/** The texts are encoded as the file is, and not the other way round, so that every other byte stays as it was. */
async function replace(
  file: OpenFile,
  old: string,
  replacement: string,
): Promise<{ bytes: Buffer; span: Span }> {
  const bytes = await readText(file);
  const encoding = encodingOf(bytes);
  const find = (text: string) => matchesOf(bytes, text, encoding);
  for (const spell of spellings(find, old, replacement)) {
    const matches = find(spell(old));
    if (matches.length === 0) continue;
    if (matches.length > 1) throw await severalMatches(file.path, bytes, matches);

    const added = encodeFor(file.path, encoding, spell(replacement));
    const { start, end } = matches[0]!;
    const span = { start, end: start + added.length };
    return { bytes: Buffer.concat([bytes.subarray(0, start), added, bytes.subarray(end)]), span };
  }
  throw await noMatch(file.path, bytes, old);
}

async function readText(file: OpenFile): Promise<Buffer> {
  if (file.size > MAX_EDIT_MB * MB) {
    const message = `${file.path} is ${formatSize(file.size)}, and file edit takes up to ${MAX_EDIT_MB} MB. Use sed in the shell.`;
    throw new CommandError(message, { code: 'too_large' });
  }
  const bytes = await file.read();
  if (isPlainText(await TextFile.of(inMemory(bytes)))) return bytes;
  throw new CommandError(`${file.path} is not a text file, so it cannot be edited.`);
}

/** How to spell the line endings of both texts, best first. `file read` does not show which kind a file has. */
function spellings(
  find: (text: string) => Span[],
  old: string,
  replacement: string,
): ((text: string) => string)[] {
  const asTyped = (text: string) => text;
  const withEnding = (ending: string) => (text: string) => text.replace(/\r?\n/g, ending);
  if (old.includes('\r')) return [asTyped];
  const [feeds, pairs] = [find('\n').length, find('\r\n').length];
  if (feeds === 0) return find('\r').length > 0 ? [withEnding('\r')] : [asTyped];
  return pairs === feeds && !replacement.includes('\r')
    ? [withEnding('\r\n'), asTyped]
    : [asTyped, withEnding('\r\n')];
}

/** Up to one more than is counted. Matches that overlap are several too. */
function matchesOf(bytes: Buffer, text: string, encoding: FileEncoding): Span[] {
  const sought = encodeAs(encoding, text);
  const unit = encoding.startsWith('utf-16') ? 2 : 1;
  const matches: Span[] = [];
  for (
    let at = -1;
    sought && matches.length <= COUNTED_MATCHES && (at = indexOfText(bytes, sought, at + 1, unit)) >= 0;
  ) {
    matches.push({ start: at, end: at + sought.length });
  }
  return matches;
}

async function severalMatches(path: string, bytes: Buffer, matches: Span[]): Promise<NoSingleMatch> {
  const count = matches.length > COUNTED_MATCHES ? `over ${COUNTED_MATCHES}` : matches.length;
  const shown = matches.length > SHOWN_MATCHES ? `The first ${SHOWN_MATCHES} places` : 'The places';
  const message = `the old text occurs ${count} times in ${path}. Give more of it, so that it occurs once. ${shown}:`;
  return unchanged(path, message, await showPlaces(bytes, matches.slice(0, SHOWN_MATCHES)));
}

async function noMatch(path: string, bytes: Buffer, old: string): Promise<NoSingleMatch> {
  const places = await showPlaces(bytes, await nearestPlaces(bytes, old));
  const advice = places
    ? 'It must match exactly, with its spaces. The nearest places:'
    : 'Nothing there is like it.';
  return unchanged(path, `the old text is not in ${path}. ${advice}`, places);
}

function unchanged(path: string, message: string, places: string): NoSingleMatch {
  const output = [`Nothing was changed: ${message}`, ...(places ? [outside(SOURCE, places)] : [])];
  return new NoSingleMatch({ output, failed: true, hints: [hint('read', path)] });
}
