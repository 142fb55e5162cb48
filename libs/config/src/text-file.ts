import { decodeText } from '@world/common';
import { readFileSync } from 'node:fs';

/** Reads a file that a person saved: UTF-8 or, as Windows tools write, UTF-16 or ANSI, with or without a byte-order mark. */
export function readTextFile(path: string): string {
  return decodeText(readFileSync(path));
}
