import { chooseExcerpts, type PlaceOf, writeExcerpts } from './excerpts';
import type { PageText } from './lines';
import { passagesOf } from './passages';

/** The most characters of the words to find. */
export const LONGEST_QUERY = 500;

export interface Found {
  /** The best passages, each below its page number and headings, or `''` if nothing matches. */
  text: string;
  /** The pages that they are on, as `paginate` cuts the text, best first. */
  pages: number[];
  /** The largest share of the words that one passage has, from 0 to 1. */
  coverage: number;
  /** The words that are nowhere in the text. */
  missing: string[];
}

interface FindOptions {
  /** About how many characters to give. Default: 2,500. */
  length?: number;
  /** Default: its page. */
  placeOf?: PlaceOf;
  signal?: AbortSignal;
}

/** Finds the passages of a text that best match some words or a question. It lets other work run as it goes. */
export async function findPassages(
  source: PageText,
  words: string,
  { length = 2500, placeOf, signal }: FindOptions = {},
): Promise<Found> {
  // On first use, since most processes never search a page.
  const [{ Query }, { Ranking }] = await Promise.all([import('./query.js'), import('./ranking.js')]);
  const query = new Query(words);
  const ranking = new Ranking(query);
  for await (const passages of passagesOf(source)) {
    signal?.throwIfAborted();
    for (const passage of passages) ranking.add(passage);
  }
  const matches = ranking.best();
  const excerpts = chooseExcerpts(matches, length);
  return {
    text: writeExcerpts(excerpts, query, placeOf),
    pages: [...new Set(excerpts.map(([first]) => first!.page))],
    coverage: Math.max(0, ...matches.map(({ coverage }) => coverage)),
    missing: query.missing([...ranking.seen]),
  };
}
