import { stripVTControlCharacters } from 'node:util';

const NEWLINE = 0x0a;
/** Bytes that were not UTF-8, and control characters that text has no use for. */
// eslint-disable-next-line no-control-regex
const UNREADABLE = /[\x00-\x06\x0e-\x1a\x1c-\x1f\x7f\ufffd]/g;
// eslint-disable-next-line no-control-regex
const CONTROL = /[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]/g;
/** Text in a legacy encoding stays below this share of unreadable characters; random bytes reach a half. */
const BINARY_SHARE = 0.3;

/** Where binary data begins, taken as the start of its line; -1 if it is all text. */
export function findBinary(text: string): number {
  const first = text.search(UNREADABLE);
  if (first < 0) return -1;
  const start = text.lastIndexOf('\n', first) + 1;
  const share = text.match(UNREADABLE)!.length / (text.length - start);
  return text.includes('\0') || share > BINARY_SHARE ? start : -1;
}

/** Takes out what would drive a terminal. */
export function printable(text: string): string {
  return stripVTControlCharacters(text).replace(CONTROL, '');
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
