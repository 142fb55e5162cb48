import { sql } from 'kysely';
import { type ColumnTypes, inputTable, namesOf } from '../batch/input-table';
import type { Database, Dialect } from '../database';

export interface NewNote {
  agent_id: string;
  number: number;
  created_at: number;
  text: string;
  folded: string;
  terms: string;
}

const COLUMNS: Required<ColumnTypes<NewNote>> = {
  agent_id: 'text',
  number: 'bigint',
  created_at: 'bigint',
  text: 'text',
  folded: 'text',
  terms: 'text',
};

/** Gives each agent its next note's number. One that is named several times gets its numbers in that order. */
export async function takeNumbers(
  db: Database,
  dialect: Dialect,
  agentIds: readonly string[],
): Promise<number[]> {
  const counts = new Map<string, number>();
  const places = agentIds.map((id) => counts.set(id, (counts.get(id) ?? 0) + 1).get(id)!);
  const wanted = [...counts].map(([agent_id, count]) => ({ agent_id, count }));
  const { rows } = await sql<{ agent_id: string; last_number: number }>`
    insert into note_counters (agent_id, last_number)
    select * from ${inputTable(dialect, { agent_id: 'text', count: 'bigint' }, wanted)} where true
    on conflict (agent_id) do update set last_number = note_counters.last_number + excluded.last_number
    returning agent_id, last_number`.execute(db);
  const before = new Map(
    rows.map(({ agent_id, last_number }) => [agent_id, last_number - counts.get(agent_id)!]),
  );
  return agentIds.map((id, index) => before.get(id)! + places[index]!);
}

export async function insertNotes(db: Database, dialect: Dialect, notes: readonly NewNote[]): Promise<void> {
  await sql`insert into notes (${namesOf(COLUMNS)}) select * from ${inputTable(dialect, COLUMNS, notes)}`.execute(
    db,
  );
}
