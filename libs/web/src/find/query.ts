import { fold, withoutStopWords } from '@world/common';
import { stem } from 'porter2';

/** Scripts with no spaces between words, or with endings joined on. Their characters are matched in pairs. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const WORD = new RegExp(String.raw`[${UNSPACED}]\p{M}*|(?:(?![${UNSPACED}])[\p{L}\p{M}\p{N}]){1,60}`, 'gu');
const IS_UNSPACED = new RegExp(`^[${UNSPACED}]`, 'u');
const CAMEL_HUMP = /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/gu;
const SENTENCE_MARKS =
  /^["'“‘`(¿「]+(?=[^)])|(?<=[\p{L}\p{N}])["'”’`」]?(?:\(\))?[)]?[.,:;!?。？、]?$|["`]$/gu;
/** A word with a sign in it, such as `--jobs`, `%j` or `os.path`, or with capitals inside. */
const IS_NAME = /[^\p{L}\p{M}\p{N}'’]|\p{Ll}\p{Lu}|\p{Lu}{2}/u;

const WEIGHT = { word: 1, commonWord: 0.15, pair: 0.7, commonPair: 0.5, name: 1.5 };
/** A shorter word is the start of too many others. */
const SHORTEST_PREFIX = 4;

/** One of the things that a query asks for, and the index terms that give it. */
interface Want {
  typed: string;
  terms: string[];
}

/** Folded, with `maxWalSize` and `max_wal_size` each as three. */
export function wordsOf(text: string): string[] {
  return fold(text.replace(CAMEL_HUMP, ' ')).match(WORD) ?? [];
}

/** Two neighbours as one, which rewards a phrase and lets "remove prefix" and "removeprefix" find each other. */
const pairTerm = (first: string, second = '') => `+${stem(first + second)}`;

/** The words to find, as weighted index terms: stems, pairs of neighbours, and names exactly as they were typed. */
export class Query {
  readonly weights = new Map<string, number>();
  /** The words that carry its meaning. */
  readonly wants: Want[] = [];
  /** Stemming is most of the work, and a word that starts with another letter needs none. */
  private readonly initials: Set<string>;
  private readonly prefixes: string[] = [];
  private readonly names: { term: string; pattern: RegExp }[] = [];

  constructor(text: string) {
    const words = wordsOf(text);
    this.initials = new Set(words.map((word) => word[0]!));
    const spaced = words.filter((word) => !IS_UNSPACED.test(word));
    const meaningful = withoutStopWords(spaced);
    const wanted = new Set(meaningful.length > 0 || spaced.length < words.length ? meaningful : spaced);
    for (const index of words.keys()) this.addWord(words, index, wanted);
    for (const piece of new Set(text.split(/\s+/))) this.addName(piece.replace(SENTENCE_MARKS, ''));
  }

  /** The index terms of a text: one for each word, and those of its pairs and names that the query has. */
  termsIn(text: string): string[] {
    const words = wordsOf(text);
    const terms = this.names.filter(({ pattern }) => pattern.test(text)).map(({ term }) => term);
    for (const [index, word] of words.entries()) {
      const mayMatch = this.initials.has(word[0]!);
      terms.push(mayMatch ? this.termOf(word) : word);
      const pair = mayMatch && index + 1 < words.length && pairTerm(word, words[index + 1]);
      if (pair && this.weights.has(pair)) terms.push(pair);
    }
    return terms;
  }

  /** Whether a text has one of the query's names exactly as it was typed. */
  hasNameIn(text: string): boolean {
    return this.names.some(({ pattern }) => pattern.test(text));
  }

  /** The share of the wanted words that these terms give. */
  coverage(terms: readonly string[]): number {
    return this.wants.length === 0 ? 1 : this.given(terms).length / this.wants.length;
  }

  /** The wanted words that these terms lack. A pair that shares a character with one that is there may be no word. */
  missing(terms: readonly string[]): string[] {
    const given = this.given(terms);
    const characters = new Set(given.filter((word) => IS_UNSPACED.test(word)).flatMap((word) => [...word]));
    return this.wants
      .map(({ typed }) => typed)
      .filter((word) => !given.includes(word) && ![...word].some((character) => characters.has(character)));
  }

  private given(terms: readonly string[]): string[] {
    const found = new Set(terms);
    return this.wants.filter((want) => want.terms.some((term) => found.has(term))).map(({ typed }) => typed);
  }

  private termOf(word: string): string {
    const root = stem(word);
    const prefix = !this.weights.has(root) && this.prefixes.find((prefix) => word.startsWith(prefix));
    return prefix ? `~${prefix}` : root;
  }

  private addWord(words: string[], index: number, wanted: Set<string>): void {
    const [before, word, after] = [words[index - 1], words[index]!, words[index + 1]];
    const root = stem(word);
    this.weigh(root, wanted.has(word) ? WEIGHT.word : WEIGHT.commonWord);
    if (IS_UNSPACED.test(word)) {
      const isPaired = (other?: string) => other !== undefined && IS_UNSPACED.test(other);
      if (isPaired(after)) this.want(word + after, [this.weigh(pairTerm(word, after), WEIGHT.word)]);
      else if (!isPaired(before)) this.want(word, [this.weigh(root, WEIGHT.word)]);
      return;
    }
    const weight = wanted.has(word) && wanted.has(after ?? '') ? WEIGHT.pair : WEIGHT.commonPair;
    if (after) for (const term of [pairTerm(word, after), stem(word + after)]) this.weigh(term, weight);
    if (!wanted.has(word)) return;
    const terms = [root, this.weigh(pairTerm(word), WEIGHT.word)];
    if (before) terms.push(stem(before + word));
    if (after) terms.push(stem(word + after));
    if (root.length >= SHORTEST_PREFIX) {
      this.prefixes.push(root);
      terms.push(this.weigh(`~${root}`, WEIGHT.word / 2));
    }
    this.want(word, terms);
  }

  private addName(name: string): void {
    if (!IS_NAME.test(name)) return;
    // A table escapes its bars.
    const exact = name.replace(/[\\^$.*+?()[\]{}|]/g, (sign) => (sign === '|' ? '\\\\?\\|' : `\\${sign}`));
    const term = this.weigh(`=${name}`, WEIGHT.name);
    this.names.push({
      term,
      pattern: new RegExp(
        `${/^[\w-]/.test(name) ? '(?<![\\w-])' : ''}${exact}${/\w$/.test(name) ? '(?!\\w)' : ''}`,
      ),
    });
    // Without its sign, it would be another thing or nothing.
    if (/^[!-/:-@[-`{-~\p{S}]|[+#]$/u.test(name)) this.want(name, [term]);
  }

  private weigh(term: string, weight: number): string {
    this.weights.set(term, Math.max(weight, this.weights.get(term) ?? 0));
    return term;
  }

  private want(typed: string, terms: string[]): void {
    if (!this.wants.some((want) => want.typed === typed)) this.wants.push({ typed, terms });
  }
}
