import { type Expression, sql, type SqlBool } from 'kysely';
import { setImmediate as yieldToOthers } from 'node:timers/promises';
import type { Database } from '../database';
import { scanJobs } from '../jobs/scan-jobs';
import type { Schema } from '../schema';

/**
 * The tables whose rows belong to their `agent_id` and are deleted with it, each with the column that tells one
 * agent's rows apart. A new one also needs a trigger that refuses late rows, like those of migration 0019.
 */
export const OWN_TABLES = {
  hosted_agents: 'agent_id',
  inbox_plans: 'id',
  runs: 'id',
  jobs: 'id',
  webhook_deliveries: 'id',
  inbox_messages: 'id',
  inbox_chains: 'agent_id',
  blobs: 'id',
  notes: 'number',
  note_counters: 'agent_id',
  variables: 'name',
  drafts: 'id',
  images: 'name',
  timeline_members: 'id',
  page_copies: 'id',
  browser_profiles: 'agent_id',
  pins: 'queue',
  // Last, since every deletion above changes it.
  storage: 'agent_id',
} as const satisfies { [Table in keyof Schema]?: keyof Schema[Table] };

export type OwnTable = keyof typeof OWN_TABLES;

interface Selection {
  table: keyof Schema;
  /** Unique among the rows that meet the condition. */
  key: string;
  condition: Expression<SqlBool>;
}

/** Many, since not every table has an index that gives an agent's keys in order. */
const KEYS_AT_ONCE = 10_000;

/** The keys of the rows in batches of this size, in order. Other work gets a turn after each, and after each statement. */
export async function* keysOf<Key extends string | number>(
  db: Database,
  selection: Selection,
  size: number,
): AsyncGenerator<Key[]> {
  const pages = selection.table === 'jobs' ? scanJobs(db, selection.condition) : pagesOf(db, selection);
  for await (const keys of pages) {
    await yieldToOthers();
    for (let start = 0; start < keys.length; start += size) {
      yield keys.slice(start, start + size) as Key[];
      await yieldToOthers();
    }
  }
}

async function* pagesOf(db: Database, { table, key, condition }: Selection): AsyncGenerator<unknown[]> {
  const column = sql.ref(key);
  for (let after: unknown; ;) {
    const { rows } = await sql<{ found: unknown }>`select ${column} as found from ${sql.table(table)}
      where ${condition} ${after === undefined ? sql`` : sql`and ${column} > ${after}`}
      order by ${column} limit ${KEYS_AT_ONCE}`.execute(db);
    yield rows.map(({ found }) => found);
    if (rows.length < KEYS_AT_ONCE) return;
    after = rows.at(-1)!.found;
  }
}
