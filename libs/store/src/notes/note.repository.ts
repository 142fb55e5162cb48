import { groupCommit } from '../batch/group-commit';
import type { Database, Dialect } from '../database';
import { foldSearch } from './fold-words';
import { keywordsOf } from './keywords';
import { rankNearest } from './nearest-notes';
import { isBefore, lastNumberOf, type NoteRow, SEARCHES } from './note-search';
import { searchColumnsOf } from './note-terms';
import { insertNotes, type NewNote, takeNumbers } from './note-writes';
import { reindexStaleNotes } from './stale-notes';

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
  private readonly takeNumber = groupCommit<string, number>({
    writeAll: (agentIds) => takeNumbers(this.db, this.dialect, agentIds),
    lockOf: (agentId) => agentId,
  });
  private readonly insert = groupCommit<NewNote>({
    writeAll: (notes) => insertNotes(this.db, this.dialect, notes),
    lockOf: (note) => note.agent_id,
    sizeOf: ({ text, terms }) => text.length + terms.length,
  });

  constructor(
    private readonly db: Database,
    private readonly dialect: Dialect,
  ) {}

  /** Gives the new note's id. A crash between its two writes only leaves a number unused. */
  async create(agentId: string, text: string): Promise<number> {
    const number = await this.takeNumber(agentId);
    await this.insert({
      agent_id: agentId,
      number,
      created_at: Date.now(),
      ...contentOf(agentId, number, text),
    });
    return number;
  }

  async get(agentId: string, id: number): Promise<Note | undefined> {
    const row = await this.notesOf(agentId).where('number', '=', id).executeTakeFirst();
    return row && toNote(row);
  }

  /** Newest first. With `before`, only those with a lower id. */
  async list(
    agentId: string,
    { filter = '', before, offset = 0, limit }: NoteQuery & { before?: number },
  ): Promise<Note[]> {
    const words = foldSearch(filter);
    // The store's opening may have left some, and a process of the earlier release may still be writing them.
    if (words.length > 0) await reindexStaleNotes(this.db, this.dialect, { agentId });
    const rows = await (words.length > 0
      ? SEARCHES[this.dialect](this.db, { agentId, words, before, offset, limit })
      : this.notesOf(agentId)
          .where(isBefore(before))
          .orderBy('number', 'desc')
          .limit(limit)
          .offset(offset)
          .execute());
    return rows.map(toNote);
  }

  /** The notes that share some keyword with the filter, best first. It is for a filter for which `list` found nothing. */
  async nearest(agentId: string, { filter = '', offset = 0, limit }: NoteQuery): Promise<Note[]> {
    const ranked = await rankNearest(keywordsOf(filter), {
      lastNumber: await lastNumberOf(this.db, agentId),
      find: (words, most) => SEARCHES[this.dialect](this.db, { agentId, words, offset: 0, limit: most }),
    });
    const page = ranked.slice(offset, offset + limit);
    if (page.length === 0) return [];
    const rows = await this.notesOf(agentId).where('number', 'in', page).execute();
    return rows.map(toNote).sort((a, b) => page.indexOf(a.id) - page.indexOf(b.id));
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
  return { text: JSON.stringify(text), ...searchColumnsOf(agentId, number, text) };
}

function toNote(row: Omit<NoteRow, 'folded'>): Note {
  return { id: row.number, createdAt: row.created_at, text: JSON.parse(row.text) as string };
}
