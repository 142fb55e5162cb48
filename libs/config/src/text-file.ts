import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';

/** Reads a file that a person saved: UTF-8 or, as Windows tools write, UTF-16 or ANSI, with or without a byte-order mark. */
export function readTextFile(path: string): string {
  const bytes = readFileSync(path);
  return new TextDecoder(encodingOf(bytes)).decode(bytes);
}

function encodingOf(bytes: Buffer): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return 'utf-16be';
  return isUtf8(bytes) ? 'utf-8' : 'windows-1252';
}
