import { head } from '@world/common';
import MiniSearch from 'minisearch';
import { withoutAddresses } from './links';
import type { Passage } from './passages';
import { type Query, wordsOf } from './query';

export interface Match {
  passage: Passage;
  score: number;
  /** The share of the wanted words that it has, with its headings and its lead. */
  coverage: number;
}

type Fields = Partial<Record<keyof typeof BOOST, string>>;

const BOOST = { text: 1, name: 1, context: 0.6 };
/** One search of an index blocks the thread, so a longer text is ranked in rounds, whose best go on to the next. */
const PASSAGES_PER_ROUND = 4000;
/** A round also ends at this many occurrences of the query's terms, since a search's time grows with them. */
const HITS_PER_ROUND = 30_000;
/** Weighing a passage's name is slow, so only this many get that far. */
const SHORTLISTED = 200;
const KEPT = 20;
const LONGEST_CONTEXT = 300;

const bestFirst = (a: Match, b: Match) => b.score - a.score || a.passage.start - b.passage.start;

/** Ranks passages by BM25, and then by how much of the query they have and whether they define it. */
export class Ranking {
  /** The query's terms that occur anywhere. */
  readonly seen = new Set<string>();
  private passages: Passage[] = [];
  private hits = 0;
  private index = this.createIndex();

  constructor(private readonly query: Query) {}

  add(passage: Passage): void {
    if (this.passages.length === PASSAGES_PER_ROUND || this.hits > HITS_PER_ROUND) this.beginRound();
    this.addToIndex(passage);
  }

  private addToIndex(passage: Passage): void {
    const context = [...passage.headings.slice(-2).map(({ title }) => title), passage.lead];
    this.index.add({
      id: this.passages.push(passage) - 1,
      text: withoutAddresses(passage.text),
      name: passage.name || undefined,
      context: context.map((text) => head(text, LONGEST_CONTEXT)).join('\n'),
    });
  }

  best(): Match[] {
    const { query } = this;
    return this.index
      .search([...query.weights.keys()].join(' '))
      .map(({ id, score, terms }) => {
        const passage = this.passages[id as number]!;
        const coverage = query.coverage(terms);
        // MiniSearch multiplies by the number of terms that match, among which are common words and pairs.
        return { passage, coverage, score: (score / terms.length) * coverage ** 2 };
      })
      .filter(({ score }) => score > 0)
      .sort(bestFirst)
      .slice(0, SHORTLISTED)
      .map((match) => ({ ...match, score: match.score * (1 + this.fitOfName(match.passage)) }))
      .sort(bestFirst)
      .slice(0, KEPT);
  }

  /** Higher the more of a name the query has, so that `wal_size` comes before `max_wal_size`. Parameters do not count. */
  private fitOfName({ name, lead }: Passage): number {
    const fits = name.split('\n').map((line) => {
      const bare = line.replace(/(?<=\S) ?\(.*/, '');
      const found = this.query.coverage(this.query.termsIn(bare)) * this.query.wants.length;
      return Math.min(1, found / Math.max(1, wordsOf(bare).length)) ** 2 + Number(this.query.hasNameIn(bare));
    });
    return Math.max(...fits, Number(this.query.hasNameIn(lead)) / 2);
  }

  private beginRound(): void {
    const best = this.best();
    this.passages = [];
    this.index = this.createIndex();
    for (const { passage } of best) this.addToIndex(passage);
    this.hits = 0;
  }

  private createIndex(): MiniSearch<Fields & { id: number }> {
    return new MiniSearch({
      fields: Object.keys(BOOST),
      tokenize: (text) => this.query.termsIn(text),
      // The index serves one query, so it needs no other terms. They still count towards a passage's length.
      processTerm: (term) => {
        if (!this.query.weights.has(term)) return false;
        this.seen.add(term);
        this.hits++;
        return term;
      },
      searchOptions: {
        tokenize: (terms) => terms.split(' '),
        processTerm: (term) => term,
        boost: BOOST,
        boostTerm: (term) => this.query.weights.get(term)!,
      },
    });
  }
}
