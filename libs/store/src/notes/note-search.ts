import { type RawBuilder, sql } from 'kysely';
import type { Database, Dialect } from '../database';
import { NoteTerms, SPAN_SIZES } from './note-terms';

export interface NoteRow {
  number: number;
  created_at: number;
  text: string;
  folded: string;
}

interface Search {
  agentId: string;
  /** Folded, and at least one. */
  words: readonly string[];
  before?: number;
  offset: number;
  limit: number;
}

/** Finds an agent's notes that hold all the words, newest first, without visiting the rest. */
export const SEARCHES: Record<Dialect, (db: Database, search: Search) => Promise<NoteRow[]>> = {
  sqlite: searchSqlite,
  postgres: searchPostgres,
};

/** FTS5 gives its matches in order, so it stops when the page is full. */
async function searchSqlite(
  db: Database,
  { agentId, words, before, offset, limit }: Search,
): Promise<NoteRow[]> {
  const terms = new NoteTerms(agentId);
  const match = `(${terms.ofQuery(words).join(' AND ')}) OR ${terms.unindexed}`;
  const { rows } = await sql<NoteRow>`
    select number, created_at, text, folded
    from notes_search cross join notes on notes.id = notes_search.rowid
    where notes_search match ${match} and agent_id = ${agentId} and ${isBefore(before)}
      and ${all(words.map((word) => sql`instr(folded, ${word}) > 0`))}
    order by notes_search.rowid desc limit ${limit} offset ${offset}`.execute(db);
  return rows;
}

/** GIN gives all its matches at once. So the newest notes are searched first, and more only if the page is not full. */
async function searchPostgres(
  db: Database,
  { agentId, words, before, offset, limit }: Search,
): Promise<NoteRow[]> {
  const terms = new NoteTerms(agentId);
  const indexed = sql`string_to_array(terms collate "C", ' ')`;

  const searchIn = async (range: RawBuilder<unknown>) => {
    // `|| ''` keeps the planner from walking through all of the agent's notes by their own index.
    const { rows } = await sql<NoteRow>`
      select number, created_at, text, folded from notes
      where (${indexed} @> ${terms.ofQuery(words)} and ${range} or ${indexed} @> ${[terms.unindexed]} and ${range})
        and agent_id || '' = ${agentId} and ${isBefore(before)}
        and ${all(words.map((word) => sql`strpos(folded, ${word}) > 0`))}
      order by number desc limit ${limit} offset ${offset}`.execute(db);
    return rows;
  };

  const newest = Math.min(await lastNumberOf(db, agentId), before ?? Infinity);
  for (const size of SPAN_SIZES.filter((size) => size < newest)) {
    const rows = await searchIn(
      sql`${indexed} && ${[terms.span(size, newest), terms.span(size, newest - size)]}`,
    );
    if (rows.length === limit) return rows;
  }
  return searchIn(sql`true`);
}

export function isBefore(number?: number): RawBuilder<boolean> {
  return number === undefined ? sql`true` : sql`number < ${number}`;
}

export async function lastNumberOf(db: Database, agentId: string): Promise<number> {
  const counter = await db
    .selectFrom('note_counters')
    .select('last_number')
    .where('agent_id', '=', agentId)
    .executeTakeFirst();
  return counter?.last_number ?? 0;
}

const all = (conditions: RawBuilder<unknown>[]) => sql.join(conditions, sql` and `);
