import type { Entry } from '../../catalogue';

const MOST_WORDS = 10;

/** The commands that match some word of the query, best first. */
export function rank(entries: readonly Entry[], query: string): Entry[] {
  const words = wordsOf(query).slice(0, MOST_WORDS);
  return entries
    .map((entry) => ({ entry, score: scoreOf(entry, words) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ entry }) => entry);
}

/** Also splits `read_file` and `readFile`. */
function wordsOf(text: string): string[] {
  return text
    .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u)
    .filter(Boolean);
}

/** A word of the query scores if a word of the command begins with it. A match in the command's name scores most. */
function scoreOf({ names, spec }: Entry, words: readonly string[]): number {
  const places = [
    [spec.name, ...names, ...(spec.synonyms ?? [])].join(' '),
    spec.summary,
    spec.details ?? '',
  ].map(wordsOf);
  const weights = [13, 11, 10];
  const weightOf = (stem: string) =>
    weights[places.findIndex((place) => place.some((word) => word.startsWith(stem)))] ?? 0;
  return words.reduce((score, word) => score + weightOf(word.replace(/(?<=...)s$/, '')), 0);
}
