/* eslint-disable no-control-regex */
import { isUtf8 } from 'node:buffer';
import { fromByteString, type ByteString } from './text';

/** Control characters that text has no use for. */
const CONTROL = /[\x00-\x06\x0e-\x1a\x1c-\x1f\x7f]/;
const WIDE_CHARACTER = /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}/g;
const UNFINISHED_CHARACTER = /(?:[\xc2-\xdf]|[\xe0-\xef][\x80-\xbf]?|[\xf0-\xf4][\x80-\xbf]{0,2})$/;
/** A NUL by itself is a separator, as from `find -print0`. Runs of them are not, nor are those of UTF-16. */
const UNREADABLE = /\0{2,}|(?:[^\0]\0){8,}|[\x01-\x06\x0e-\x1a\x1c-\x1f\x7f-\xff]/g;
/** Text in a legacy encoding stays below this share of unreadable bytes; random bytes reach a half. */
const BINARY_SHARE = 0.3;
const SAMPLE_BYTES = 128;
/** Readable bytes after binary data count as text once they end a line, or are too many for chance. */
const TEXT_AGAIN = { withLineBreak: 2, atEnd: 16, always: 4096 };

/** Text, or the number of bytes in a stretch of binary data. */
export type Piece = ByteString | number;

/** Tells the text in a stream from its binary data. */
export class BinaryFilter {
  private isBinary = false;
  /** Bytes that what follows will decide about. */
  private held: ByteString = '';

  add(chunk: Buffer): Piece[] {
    const all = this.held + chunk.toString('latin1');
    this.held = UNFINISHED_CHARACTER.exec(all.slice(-3))?.[0] ?? '';
    const bytes = all.slice(0, all.length - this.held.length);

    const start = this.isBinary ? 0 : findBinary(bytes);
    if (start < 0) return [bytes];
    const end = Math.max(start, findReadableEnd(bytes));
    const after = bytes.slice(end);
    this.isBinary = after.length < (after.endsWith('\n') ? TEXT_AGAIN.withLineBreak : TEXT_AGAIN.always);
    if (this.isBinary) this.held = after + this.held;
    return [bytes.slice(0, start), end - start, this.isBinary ? '' : after];
  }

  end(): Piece {
    const isText = !this.isBinary || this.held.length >= TEXT_AGAIN.atEnd || /.\n/.test(this.held);
    return isText ? this.held : this.held.length;
  }
}

/** Where binary data begins, taken as the start of its line; -1 if it is all text. */
function findBinary(bytes: ByteString): number {
  if (!CONTROL.test(bytes) && isUtf8(fromByteString(bytes))) return -1;
  const masked = withoutWideCharacters(bytes);
  const suspects = new RegExp(UNREADABLE);
  for (let suspect; (suspect = suspects.exec(masked));) {
    const earliest = Math.max(0, suspect.index - SAMPLE_BYTES / 4);
    const from = earliest + masked.slice(earliest, suspect.index).lastIndexOf('\n') + 1;
    const sample = masked.slice(from, from + SAMPLE_BYTES);
    const share = 1 - sample.replace(UNREADABLE, '').length / sample.length;
    if (share > BINARY_SHARE) return masked.lastIndexOf('\n', suspect.index) + 1;
    suspects.lastIndex = from + SAMPLE_BYTES / 2;
  }
  return -1;
}

/** Where the readable bytes at the end begin. */
function findReadableEnd(bytes: ByteString): number {
  let start = bytes.length;
  while (start > 0 && !CONTROL.test(bytes[start - 1]!)) start--;
  const masked = withoutWideCharacters(bytes.slice(start));
  let end = masked.length;
  while (end > 0 && masked[end - 1]! < '\x80') end--;
  return start + end;
}

/** Leaves above ASCII only the bytes that are not UTF-8, each in its place. */
function withoutWideCharacters(bytes: ByteString): ByteString {
  return bytes.replace(WIDE_CHARACTER, (character) => 'x'.repeat(character.length));
}
