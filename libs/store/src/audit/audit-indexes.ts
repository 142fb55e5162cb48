import { sql } from 'kysely';
import { addAbortListener } from 'node:events';
import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { Client } from 'pg';
import type { Database } from '../database';

/**
 * An index slows the writing of each row that it holds, so most of these are partial. No migration builds them, since
 * no command could end until it had finished. Without them, the audit is only slower to filter.
 */
const INDEXES = Object.entries({
  audit_by_key: 'audit (account, id)',
  audit_by_agent: "audit (agent, id) where agent <> ''",
  audit_by_failure: "audit (status, id) where status <> 'ok'",
  audit_by_job: 'audit (job) where job is not null',
  audit_of_operators: 'audit (id) where operator is not null',
});
const CONNECT_TIMEOUT_MS = 10_000;

/** One at a time, so that other processes get the lock in between. */
export async function indexSqliteAudit(db: Database, signal: AbortSignal): Promise<void> {
  for (const [name, definition] of INDEXES) {
    signal.throwIfAborted();
    await sql.raw(`create index if not exists ${name} on ${definition}`).execute(db);
    await yieldToOthers();
  }
}

/** Rows are written meanwhile. It has a connection of its own, since those of the pool end a statement after seconds. */
export async function indexPostgresAudit(db: Database, url: string, signal: AbortSignal): Promise<void> {
  if ((await missingOn(db)).length === 0) return;
  const client = new Client({ connectionString: url, connectionTimeoutMillis: CONNECT_TIMEOUT_MS });
  // A broken connection also fails the query that uses it.
  client.on('error', () => {});
  const stopping = addAbortListener(signal, () => void client.end());
  try {
    await client.connect();
    const lock = await client.query("select 1 where pg_try_advisory_lock(hashtext('world-audit-indexes'))");
    if (lock.rowCount === 0) return;
    for (const [name, definition] of await missingOn(db)) {
      // A build that was cut short leaves an index that is marked as invalid.
      await client.query(`drop index concurrently if exists ${name}`);
      await client.query(`create index concurrently ${name} on ${definition}`);
    }
  } finally {
    stopping[Symbol.dispose]();
    await client.end();
  }
}

async function missingOn(db: Database): Promise<typeof INDEXES> {
  const { rows } = await sql<{ name: string }>`
    select indexrelid::regclass::text as name from pg_index where indrelid = 'audit'::regclass and indisvalid`.execute(
    db,
  );
  return INDEXES.filter(([wanted]) => !rows.some(({ name }) => name === wanted));
}
