import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The fenced blocks of one language on a page, whose path is from the project's root. */
export function codeBlocksOf(page, language) {
  const text = readFileSync(join(__dirname, '../..', page), 'utf8');
  return [...text.matchAll(/^```(\w*)\n(.*?)^```$/gms)]
    .filter(([, name]) => name === language)
    .map(([, , code]) => code);
}
