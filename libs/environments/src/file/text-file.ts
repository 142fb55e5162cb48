import { decodeAs, encodeAs, encodingOf, type FileEncoding, MB } from '@world/common';
import { CommandError, type Content } from '@world/sdk';
import { isAscii } from 'node:buffer';

/** Of a longer line, only so much is shown and searched. */
export const LONGEST_LINE_BYTES = 8 * MB;
const CHUNK_BYTES = 256 * 1024;

/** A file on disk, or a text in memory. */
export interface Source {
  size: number;
  read(start: number, end: number): Promise<Buffer>;
}

export interface Line {
  number: number;
  /** Its place in the file, with its line ending. */
  start: number;
  end: number;
  /** With its line ending, or else the first `LONGEST_LINE_BYTES`. */
  bytes: Buffer;
  /** It was not chosen itself, but explains a line that was. */
  isContext?: boolean;
}

export const isCut = ({ start, end, bytes }: Line): boolean => bytes.length < end - start;

export function inMemory(bytes: Buffer): Source {
  // As with a file, other work gets a turn between two reads.
  const read = (start: number, end: number) =>
    new Promise<Buffer>((resolve) => setImmediate(resolve, bytes.subarray(start, end)));
  return { size: bytes.length, read };
}

/** The lines of a text in any encoding and of any size, which is never held whole. */
export class TextFile {
  private readonly lineEnd: Buffer;

  private constructor(
    readonly source: Source,
    /** Its first bytes. */
    readonly start: Buffer,
    /** Not known until there is more than ASCII. */
    private encoding: FileEncoding | undefined,
  ) {
    const sample = this.sample;
    this.lineEnd = encodeAs(
      encoding ?? 'utf-8',
      sample.includes('\r') && !sample.includes('\n') ? '\r' : '\n',
    )!;
  }

  static async of(source: Source): Promise<TextFile> {
    const start = await source.read(0, CHUNK_BYTES);
    return new TextFile(source, start, encodingOfPart(start, start.length < source.size));
  }

  /** Its encoding, if that is known and is not UTF-8. */
  get otherEncoding(): FileEncoding | undefined {
    return this.encoding === 'utf-8' ? undefined : this.encoding;
  }

  /** Its start, as text. */
  get sample(): string {
    return decodeAs(this.encoding ?? 'utf-8', this.start);
  }

  /** In batches, so that a line costs no promise. */
  async *lines(): AsyncGenerator<Line[]> {
    const { source, lineEnd } = this;
    let [number, start] = [1, 0];
    let begun: Buffer[] = [];
    const lineUpTo = (end: number, rest: Buffer): Line => {
      const bytes =
        begun.length > 0 ? Buffer.concat([...begun, rest], Math.min(end - start, LONGEST_LINE_BYTES)) : rest;
      const line = { number: number++, start, end, bytes };
      start = end;
      if (begun.length > 0) begun = [];
      return line;
    };
    for (let offset = 0; offset < source.size; offset += CHUNK_BYTES) {
      const chunk = offset === 0 ? this.start : await source.read(offset, offset + CHUNK_BYTES);
      const lines: Line[] = [];
      let from = 0;
      for (
        let at;
        (at = indexOfText(chunk, lineEnd, from, lineEnd.length)) >= 0;
        from = at + lineEnd.length
      ) {
        lines.push(lineUpTo(offset + at + lineEnd.length, chunk.subarray(from, at + lineEnd.length)));
      }
      if (from < chunk.length && offset - start < LONGEST_LINE_BYTES) begun.push(chunk.subarray(from));
      yield lines;
    }
    if (start < source.size) yield [lineUpTo(source.size, Buffer.alloc(0))];
  }

  /** Without its line ending, or the file's byte-order mark. */
  textOf(line: Line): string {
    const { number, bytes } = line;
    if (!this.encoding && !isAscii(bytes)) this.encoding = encodingOfPart(bytes, isCut(line));
    const text = decodeAs(this.encoding ?? 'utf-8', bytes);
    const start = number === 1 && text.startsWith('\ufeff') ? 1 : 0;
    const ending = text.endsWith('\r\n') ? 2 : Number(text.endsWith('\n') || text.endsWith('\r'));
    return text.slice(start, text.length - ending);
  }
}

/** Nothing for plain ASCII, which says nothing about the text after it. */
function encodingOfPart(bytes: Buffer, isCut: boolean): FileEncoding | undefined {
  // Half a character would make UTF-8 look like something else.
  const half = isCut
    ? /[\xc2-\xf4][\x80-\xbf]{0,2}$/.exec(bytes.toString('latin1', bytes.length - 3))?.[0]
    : '';
  const whole = bytes.subarray(0, bytes.length - (half?.length ?? 0));
  return isAscii(whole) && !whole.includes(0) ? undefined : encodingOf(whole);
}

export const asContent = (bytes: Buffer): Content => ({ size: bytes.length, bytes: [bytes] });

/** Text that is to go into a file, in that file's encoding. */
export function encodeFor(path: string, encoding: FileEncoding, text: string): Buffer {
  const bytes = encodeAs(encoding, text);
  if (bytes) return bytes;
  throw new CommandError(
    `Nothing was changed: ${path} is in ${encoding}, which lacks a character of the new text.`,
  );
}

/** Finds encoded text only where a character starts, given the bytes in one unit of the encoding. */
export function indexOfText(bytes: Buffer, text: Buffer, from: number, unit: number): number {
  let at = bytes.indexOf(text.length === 1 ? text[0]! : text, from);
  while (at > 0 && at % unit !== 0) at = bytes.indexOf(text, at + 1);
  return at;
}
