import { foldWords, withoutStopWords } from '@world/common';
import { joined } from './fold-words';

/** A word of a search that says what the search is about. */
export interface Keyword {
  word: string;
  /** What each of its forms contains. */
  stem: string;
  /** How well a note has it: 1 for the word itself, less for another form of it, and 0 for neither. */
  matchIn(folded: string, words: readonly string[]): number;
}

const MAX_CHARACTERS = 1000;
const MAX_KEYWORDS = 32;
const OTHER_FORM = 0.7;
/** A shorter word turns up inside unrelated ones, as "rope" does in "Europe". */
const SHORTEST_PART = 5;

/** A letter of a script that is written without spaces. */
const UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
/** A time, date or version stays in one piece, and so do "C++" and "C#". */
const WORD = new RegExp(
  String.raw`${UNSPACED.source}+|(?:(?!${UNSPACED.source})[\p{L}\p{N}]\p{M}*|(?<=\d)[:./-](?=\d))+(?:(?<=\p{L})(?:\+\+|#(?!\w)))?`,
  'gu',
);
/** One letter says nothing unless it is a whole word, and one or two kana are mostly endings. */
const TOO_SHORT = /^(?:(?![\p{sc=Han}\p{sc=Hangul}])\p{L}|\p{sc=Hiragana}{2})$/u;
/** Arabic and Hebrew join "the", "and" and prepositions to the front of a word. */
const PROCLITICS = /^(?:[وف]?(?:[بك]?ال|لل)(?=.{3})|ו?[הבל](?=.{4})|ה(?=.{3}))/;
/** A capital after a word in lower case marks a name, which may be spelled like a stop word: "Will", "May", "IT". */
const NAME = /(?<=(?:^| )\p{Ll}+ )\p{Lu}\p{L}+/gu;

/** The words of folded text, without their punctuation. Text that has no spaces stays whole. */
export const wordsIn = (folded: string): string[] => folded.match(WORD) ?? [];

/** The keywords of a search in any language, which may be a whole question. */
export function keywordsOf(search: string): Keyword[] {
  const folded = foldWords(search).join(' ').slice(0, MAX_CHARACTERS);
  // Only at hyphens: "what's" would join into a word that no stop list has.
  const compounds = folded.split(/[ ']/).map(joined).join(' ');
  const words = wordsIn(`${folded} ${compounds}`).flatMap((run) =>
    UNSPACED.test(run) ? splitByDictionary(run) : run,
  );
  const names = foldWords(search.slice(0, MAX_CHARACTERS).match(NAME)?.join(' ') ?? '');
  return [...new Set([...names, ...withoutStopWords([...new Set(words)])])]
    .filter((word) => !TOO_SHORT.test(word))
    .slice(0, MAX_KEYWORDS)
    .map(toKeyword);
}

function splitByDictionary(run: string): string[] {
  return Array.from(new Intl.Segmenter('en', { granularity: 'word' }).segment(run), ({ segment }) => segment);
}

function toKeyword(word: string): Keyword {
  if (UNSPACED.test(word)) return foundAnywhere(word, word);
  // Korean joins particles of a syllable or two to the end of a word.
  if (/^\p{sc=Hangul}+$/u.test(word)) return foundAnywhere(word, word.slice(0, Math.max(2, word.length - 2)));
  if (/^[\p{sc=Arabic}\p{sc=Hebrew}]{3}/u.test(word)) {
    return foundAnywhere(word, word.replace(PROCLITICS, ''));
  }

  // A number or an id has no other forms.
  const hasForms = !/\p{N}/u.test(word);
  const stem = hasForms
    ? [...word].slice(0, Math.max(word.length > 4 ? 4 : 3, word.length - 4)).join('')
    : word;
  const matchIn = (folded: string, words: readonly string[]) => {
    if (words.includes(word)) return 1;
    const isPart = word.length >= SHORTEST_PART && folded.includes(word);
    return isPart || (hasForms && words.some((other) => differOnlyInEnding(word, other))) ? OTHER_FORM : 0;
  };
  return { word, stem, matchIn };
}

function foundAnywhere(word: string, stem: string): Keyword {
  const matchIn = (folded: string) => (folded.includes(word) ? 1 : folded.includes(stem) ? OTHER_FORM : 0);
  return { word, stem, matchIn };
}

/** As "ferry" and "ferries" do, or "key" and "keys", but not "station" and "status". */
function differOnlyInEnding(one: string, other: string): boolean {
  let shared = 0;
  while (shared < one.length && one[shared] === other[shared]) shared++;
  const differing = one.length + other.length - 2 * shared;
  return shared >= 4 ? differing <= 4 : shared === 3 && differing <= 1;
}
