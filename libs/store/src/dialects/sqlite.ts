import Sqlite from 'better-sqlite3';
import { SqliteDialect, type SqliteStatement } from 'kysely';
import { LRUCache } from 'lru-cache';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const BUSY_TIMEOUT_MS = 10_000;

export async function openSqlite(dataDir: string): Promise<SqliteDialect> {
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  const sqlite = new Sqlite(join(dataDir, 'world.sqlite'), { timeout: BUSY_TIMEOUT_MS });
  await useWriteAheadLog(sqlite);
  sqlite.pragma('synchronous = NORMAL');
  sqlite.pragma('foreign_keys = ON');

  // Kysely prepares every query anew, which costs more than running most of ours.
  const statements = new LRUCache<string, SqliteStatement>({
    max: 500,
    memoMethod: (sql) => sqlite.prepare(sql) as SqliteStatement,
  });
  return new SqliteDialect({
    database: { prepare: (sql) => statements.memo(sql), close: () => sqlite.close() },
  });
}

/** This switch ignores the busy timeout, so processes that start together have to take turns by themselves. */
async function useWriteAheadLog(sqlite: Sqlite.Database): Promise<void> {
  const deadline = Date.now() + BUSY_TIMEOUT_MS;
  for (;;) {
    try {
      sqlite.pragma('journal_mode = WAL');
      return;
    } catch (error) {
      const isBusy = error instanceof Sqlite.SqliteError && error.code.startsWith('SQLITE_BUSY');
      if (!isBusy || Date.now() > deadline) throw error;
      await sleep(20);
    }
  }
}
