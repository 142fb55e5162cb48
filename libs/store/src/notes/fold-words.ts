import { foldWords } from '@world/common';

// Like `foldWords`, these are a stored format.

/** A folded word as it is also written, without the hyphen or apostrophe inside it: "wifi" for "wi-fi". */
export function joined(word: string): string {
  return word.replace(/(?<=\p{L})['-](?=[\p{L}\p{N}])/gu, '');
}

/** A note has each word in both ways. `´` is typed for an apostrophe but folds to a space, which only a search can afford. */
export function foldNote(text: string): string[] {
  const words = foldWords(text.replaceAll('´', "'"));
  return [...new Set([...words, ...words.map(joined)])];
}

/** A search needs only the joined way. But a fragment such as "-in-law" is no part of a joined word, and stays. */
export function foldSearch(text: string): string[] {
  return foldWords(text).map((word) => (/^['-]|['-]$/.test(word) ? word : joined(word)));
}
