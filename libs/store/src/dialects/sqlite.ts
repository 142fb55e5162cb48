import { DatabaseSync, type DatabaseSyncInstance } from '@photostructure/sqlite';
import { SqliteDialect, type SqliteStatement } from 'kysely';
import { LRUCache } from 'lru-cache';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf, forKysely } from './sqlite-statement';

export const SQLITE_FILE = 'world.sqlite';
const BUSY_TIMEOUT_MS = 5000;
const CACHE_KB = 16_000;

/** With no folder, the database is in memory. */
export async function openSqlite(dataDir?: string): Promise<SqliteDialect> {
  if (dataDir) mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  const sqlite = new DatabaseSync(dataDir ? join(dataDir, SQLITE_FILE) : ':memory:', {
    timeout: BUSY_TIMEOUT_MS,
  });
  await useWriteAheadLog(sqlite);
  sqlite.exec(`pragma synchronous = NORMAL; pragma foreign_keys = ON; pragma cache_size = -${CACHE_KB}`);

  // Kysely prepares every query anew, which costs more than running most of ours.
  const statements = new LRUCache<string, SqliteStatement>({
    max: 500,
    memoMethod: (sql) => forKysely(sqlite.prepare(sql)),
  });
  return new SqliteDialect({
    database: { prepare: (sql) => statements.memo(sql), close: () => sqlite.close() },
  });
}

/** This switch ignores the busy timeout, so processes that start together have to take turns by themselves. */
async function useWriteAheadLog(sqlite: DatabaseSyncInstance): Promise<void> {
  const deadline = Date.now() + BUSY_TIMEOUT_MS;
  for (;;) {
    try {
      sqlite.exec('pragma journal_mode = WAL');
      return;
    } catch (error) {
      if (!codeOf(error).startsWith('SQLITE_BUSY') || Date.now() > deadline) throw error;
      await sleep(20);
    }
  }
}
