import type { Database, Dialect } from '../database';
import { type NoteRow, SEARCHES } from './note-search';
import { foldWords, NoteTerms } from './note-terms';

export interface Note {
  /** Counted from 1 for each agent, and never given out twice. */
  id: number;
  createdAt: number;
  text: string;
}

export interface NoteQuery {
  /** Words that must each occur, whole or as part of a word, whatever their case and accents. */
  filter?: string;
  offset?: number;
  limit: number;
}

const COLUMNS = ['number', 'created_at', 'text'] as const;

/** Each agent's own notes. */
export class NoteRepository {
  constructor(
    private readonly db: Database,
    private readonly dialect: Dialect,
  ) {}

  /** Gives the new note's id. A crash between its two writes only leaves a number unused. */
  async create(agentId: string, text: string): Promise<number> {
    const { last_number: number } = await this.db
      .insertInto('note_counters')
      .values({ agent_id: agentId, last_number: 1 })
      .onConflict((conflict) =>
        conflict
          .column('agent_id')
          .doUpdateSet((row) => ({ last_number: row('note_counters.last_number', '+', 1) })),
      )
      .returning('last_number')
      .executeTakeFirstOrThrow();
    await this.db
      .insertInto('notes')
      .values({ agent_id: agentId, number, created_at: Date.now(), ...contentOf(agentId, number, text) })
      .execute();
    return number;
  }

  async get(agentId: string, id: number): Promise<Note | undefined> {
    const row = await this.notesOf(agentId).where('number', '=', id).executeTakeFirst();
    return row && toNote(row);
  }

  /** Newest first. */
  async list(agentId: string, { filter = '', offset = 0, limit }: NoteQuery): Promise<Note[]> {
    const words = foldWords(filter);
    const rows = await (words.length > 0
      ? SEARCHES[this.dialect](this.db, { agentId, words, offset, limit })
      : this.notesOf(agentId).orderBy('number', 'desc').limit(limit).offset(offset).execute());
    return rows.map(toNote);
  }

  /** Says whether there was such a note. */
  async update(agentId: string, id: number, text: string): Promise<boolean> {
    const { numUpdatedRows } = await this.db
      .updateTable('notes')
      .set(contentOf(agentId, id, text))
      .where('agent_id', '=', agentId)
      .where('number', '=', id)
      .executeTakeFirstOrThrow();
    return numUpdatedRows > 0;
  }

  /** Says whether there was such a note. */
  async delete(agentId: string, id: number): Promise<boolean> {
    const { numDeletedRows } = await this.db
      .deleteFrom('notes')
      .where('agent_id', '=', agentId)
      .where('number', '=', id)
      .executeTakeFirstOrThrow();
    return numDeletedRows > 0;
  }

  private notesOf(agentId: string) {
    return this.db.selectFrom('notes').select(COLUMNS).where('agent_id', '=', agentId);
  }
}

function contentOf(agentId: string, number: number, text: string) {
  const words = foldWords(text);
  return {
    text: JSON.stringify(text),
    folded: words.join(' '),
    terms: new NoteTerms(agentId).ofNote(number, words).join(' '),
  };
}

function toNote(row: NoteRow): Note {
  return { id: row.number, createdAt: row.created_at, text: JSON.parse(row.text) as string };
}
