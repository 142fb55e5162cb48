import { createRequire } from 'node:module';
import type { parseTweet } from 'twitter-text';

const LIMIT = 280;
/** Only enormous URLs could fit in more, and finding URLs takes quadratic time. */
const MOST_CHARACTERS = 4096;
/** twitter-text knows no emoji from after 2020, so each is swapped for one that it does know. */
const EMOJI = new RegExp(String.raw`\p{RGI_Emoji}`, 'gv');

let parse: typeof parseTweet | undefined;

/** The length as X counts it: a URL is 23, an emoji or a CJK character is 2. */
export function weightedLength(text: string): number {
  // Loaded at first use, and synchronously because validation is.
  parse ??= createRequire(__filename)('twitter-text/dist/parseTweet') as typeof parseTweet;
  return parse(text.normalize().replace(EMOJI, '😀')).weightedLength;
}

export function checkLength(text: string): string | undefined {
  if (!text.trim()) return 'A post needs some text.';
  if (text.length > MOST_CHARACTERS) return `Too long: ${text.length} characters, and the limit is ${LIMIT}.`;
  const length = weightedLength(text);
  if (length <= LIMIT) return undefined;
  return (
    `Too long: ${length} characters, and the limit is ${LIMIT}. Shorten it by ${length - LIMIT}. ` +
    'As on X, a URL counts 23, and an emoji or CJK character 2.'
  );
}

/** The text if it fits a post, else as much of its start as does. */
export function fittedToPost(text: string): string {
  if (!checkLength(text)) return text;
  const start = [...new Intl.Segmenter().segment(text.slice(0, LIMIT))].map(({ segment }) => segment);
  // The cut may have split the last character.
  do start.pop();
  while (weightedLength(`${start.join('')}…`) > LIMIT);
  return `${start.join('')}…`;
}
