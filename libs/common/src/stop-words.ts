import { createRequire } from 'node:module';
import { foldWords } from './fold';

/** The library's lists are made for statements, and lack some of the words with which questions are put. */
const ADDITIONS: Record<string, string> = {
  eng:
    'again anything aren cannot didn does doesn doing don down ever few having hers isn its just ll may mine no nor ' +
    'not off once ought ours own please re shall she so something ve us wasn when whom whose why will yours',
  fra: 'combien comment pourquoi quand quoi',
  spa: 'cuanto es esta estan este hay mis son tengo',
  por: 'esta estao ha sao',
  jpn: 'いつ ください だれ どう どこ どれ どの なに なん ました ません 何 私 誰',
  zho: '为什么 什么 可以 哪儿 哪里 多少 怎么 我们 时候',
};

type Lists = Map<string, Set<string>>;
let loaded: Lists | undefined;

/** On first use, since most processes never look for near matches. */
function load(): Lists {
  const library = createRequire(__filename)('stopword') as Record<string, unknown>;
  const languages = Object.entries(library).filter(([name]) => /^[a-z]{3}([A-Z]|$)/.test(name));
  return new Map(
    languages.map(([name, words]) => [
      name,
      new Set(foldWords(`${(words as string[]).join(' ')} ${ADDITIONS[name] ?? ''}`)),
    ]),
  );
}

/**
 * Leaves out the folded words that only hold a sentence together, such as "the" and "when". A few texts cannot tell
 * those from rare words, so they come from lists. Only the list that fits the sentence best applies, beside the English
 * one: "door" and "car" are on the Dutch and French lists.
 */
export function withoutStopWords(words: readonly string[]): string[] {
  const lists = (loaded ??= load());
  const english = lists.get('eng')!;
  const hitsOf = (list: Set<string>) => words.filter((word) => list.has(word)).length;
  const [all, mostHits] = [[...lists.values()], Math.max(...[...lists.values()].map(hitsOf))];
  // One word does not tell the language, and a tie goes to English.
  const isForeign = mostHits > Math.max(1, hitsOf(english));
  const fitting = [english, ...all.filter((list) => isForeign && hitsOf(list) === mostHits)];
  // A word that is very short, or in another script, is unlikely to be on a list by chance.
  const listsFor = (word: string) => (/^[a-z]{3}/.test(word) ? fitting : all);
  return words.filter((word) => !listsFor(word).some((list) => list.has(word)));
}
