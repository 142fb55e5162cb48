import { formatSize, MB } from '@world/common';
import { aside, CommandError, type CommandInput, type OsContext, type Result } from '@world/sdk';
import {
  type Extraction,
  extractDocument,
  isBinary,
  isCompoundFile,
  isPdf,
  isZip,
  startsLikeOffice,
  WebError,
} from '@world/web';
import type { OpenFile } from '@world/workspace';
import { imageTypeOf } from '../image-type';
import { hint } from './screen';
import { inMemory, TextFile } from './text-file';

/** The parser holds a document whole. */
const MAX_DOCUMENT_MB = 50;
export const SIGNATURE_BYTES = 64;
const FOR_BYTES = 'For its bytes, pipe it with --raw.';

const KINDS: [signature: RegExp, kind: string][] = [
  [/^25504446/, 'a PDF'],
  [/^504b0[35]/, 'a zip archive'],
  [/^d0cf11e0/, 'an Office file of the older kind, in the binary format of .doc, .xls and .ppt'],
  [/^1f8b/, 'a gzip archive'],
  [/^53514c69746520/, 'a SQLite database'],
];

/** The text of a file: the file itself, or the `document` that `web open` would read from it. Nothing if it has none. */
export async function textIn(
  file: OpenFile,
  flags: CommandInput['flags'],
  { agent, signal }: OsContext,
): Promise<{ text?: TextFile; document?: Extraction }> {
  const plain = await TextFile.of(file);
  if (isPlainText(plain)) return { text: plain };
  const document =
    flags.raw === 'true' ? undefined : await extract(file, plain.start, { account: agent.account, signal });
  if (document) return { text: await TextFile.of(inMemory(Buffer.from(`${document.text}\n`))), document };
  if (flags.lines ?? flags.find) {
    throw new CommandError(`${file.path} is ${kindOf(plain.start)}, and has no lines.`);
  }
  return {};
}

export function isPlainText({ start, sample }: TextFile): boolean {
  return !isPdf(start) && !isZip(start) && !isCompoundFile(start) && !imageTypeOf(start) && !isBinary(sample);
}

export async function describeBinary(file: OpenFile): Promise<Result> {
  const what = `${file.path} is ${kindOf(await file.read(0, SIGNATURE_BYTES))} (${formatSize(file.size)}), which cannot be shown as text.`;
  return {
    output: aside(`${what} Work on it with a program in the shell, or share it with a person.`),
    abridged: true,
    hints: [hint('share', file.path)],
  };
}

async function extract(
  file: OpenFile,
  start: Buffer,
  limits: Parameters<typeof extractDocument>[1],
): Promise<Extraction | undefined> {
  if (imageTypeOf(start)) return undefined;
  if (file.size > MAX_DOCUMENT_MB * MB) {
    if (!isPdf(start) && !startsLikeOffice(start)) return undefined;
    const message = `${file.path} is ${formatSize(file.size)}, and ${kindOf(start)} is read only up to ${MAX_DOCUMENT_MB} MB. ${FOR_BYTES}`;
    throw new CommandError(message, { code: 'too_large' });
  }
  try {
    return await extractDocument(await file.read(), limits);
  } catch (error) {
    if (!(error instanceof WebError)) throw error;
    if (error.code !== 'binary') {
      throw new CommandError(`${error.message} ${FOR_BYTES}`);
    }
  }
}

function kindOf(start: Buffer): string {
  const picture = imageTypeOf(start);
  if (picture) return `a ${picture.replace('image/', '').toUpperCase()} picture`;
  if (startsLikeOffice(start)) return 'an Office file';
  const hex = start.toString('hex', 0, 16);
  return KINDS.find(([signature]) => signature.test(hex))?.[1] ?? 'a binary file';
}
