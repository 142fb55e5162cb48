import { stripVTControlCharacters } from 'node:util';

const NEWLINE = 0x0a;
// eslint-disable-next-line no-control-regex
const CONTROL = /[\x01-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]/g;

/** Bytes as one character each, so that patterns can search them whatever their encoding. */
export type ByteString = string;

export function fromByteString(bytes: ByteString): Buffer {
  return Buffer.from(bytes, 'latin1');
}

/** Takes out what would drive a terminal, and marks each NUL. */
export function printable(text: string): string {
  return stripVTControlCharacters(text).replace(CONTROL, '').replaceAll('\0', '␀');
}

/** At most `limit` characters from the start: whole lines where that keeps most of them, and never half a character. */
export function startOf(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const part = text.slice(0, limit).replace(/[\ud800-\udbff]$/, '');
  const lineEnd = part.lastIndexOf('\n') + 1;
  return part.length - lineEnd < 200 ? part.slice(0, lineEnd) : part;
}

/** As `startOf`, from the end. */
export function endOf(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const part = text.slice(text.length - limit).replace(/^[\udc00-\udfff]/, '');
  const lineStart = part.indexOf('\n') + 1;
  return lineStart < Math.min(200, part.length) ? part.slice(lineStart) : part;
}

export function countLines(bytes: Uint8Array): number {
  let lines = 0;
  for (let index = 0; index < bytes.length; index++) if (bytes[index] === NEWLINE) lines++;
  return lines;
}
