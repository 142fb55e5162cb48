import Sqlite from 'better-sqlite3';
import { SqliteDialect, type SqliteStatement } from 'kysely';
import { LRUCache } from 'lru-cache';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { AgentDeletedError, DatabaseUnavailableError } from '../database';

export const SQLITE_FILE = 'world.sqlite';
const BUSY_TIMEOUT_MS = 5000;
const OUTAGE_CODE = /^SQLITE_(BUSY|FULL|IOERR|READONLY|CANTOPEN)/;

/** With no folder, the database is in memory. */
export async function openSqlite(dataDir?: string): Promise<SqliteDialect> {
  if (dataDir) mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  const sqlite = new Sqlite(dataDir ? join(dataDir, SQLITE_FILE) : ':memory:', {
    timeout: BUSY_TIMEOUT_MS,
  });
  await useWriteAheadLog(sqlite);
  sqlite.pragma('synchronous = NORMAL');
  sqlite.pragma('foreign_keys = ON');

  // Kysely prepares every query anew, which costs more than running most of ours.
  const statements = new LRUCache<string, SqliteStatement>({
    max: 500,
    memoMethod: (sql) => namingOutages(sqlite.prepare(sql)),
  });
  return new SqliteDialect({
    database: { prepare: (sql) => statements.memo(sql), close: () => sqlite.close() },
  });
}

/** Tells a file that is locked, full or broken from a bad query. */
function namingOutages(statement: SqliteStatement): SqliteStatement {
  const named = <Result>(execute: () => Result): Result => {
    try {
      return execute();
    } catch (error) {
      throw OUTAGE_CODE.test((error as NodeJS.ErrnoException).code ?? '')
        ? new DatabaseUnavailableError(error)
        : AgentDeletedError.orOther(error);
    }
  };
  return {
    reader: statement.reader,
    all: (parameters) => named(() => statement.all(parameters)),
    run: (parameters) => named(() => statement.run(parameters)),
    iterate: (parameters) => statement.iterate(parameters),
  };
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
