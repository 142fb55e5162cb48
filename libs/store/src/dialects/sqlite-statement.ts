import type { StatementSyncInstance } from '@photostructure/sqlite';
import type { SqliteStatement } from 'kysely';
import { AgentDeletedError, DatabaseUnavailableError } from '../database';

type Row = Record<string, unknown>;

const OUTAGE_CODE = /^SQLITE_(BUSY|FULL|IOERR|READONLY|CANTOPEN)/;

/** SQLite's name for an error, such as `SQLITE_BUSY`. */
export const codeOf = (error: unknown) => (error as { sqliteCodeName?: string }).sqliteCodeName ?? '';

/** A statement as Kysely calls it, which gives the same types as PostgreSQL does. */
export function forKysely(statement: StatementSyncInstance): SqliteStatement {
  // Otherwise an integer above 2^53 would fail the whole query.
  statement.setReadBigInts(true);
  const all = (parameters: readonly unknown[]) =>
    namingOutages(() => (statement.all(...parameters.map(bindable)) as Row[]).map(withUsualTypes));
  return {
    reader: statement.columns().length > 0,
    all,
    run: (parameters) => namingOutages(() => statement.run(...parameters.map(bindable))),
    iterate: (parameters) => all(parameters).values(),
  };
}

/** The driver would end a text at a NUL, so that `bo\0x` found `bo`. Stored text has none, since PostgreSQL refuses it. */
function bindable(value: unknown): unknown {
  return typeof value === 'string' && value.includes('\0') ? value.replaceAll('\0', '\u2400') : value;
}

function withUsualTypes(row: Row): Row {
  const usual: Row = {};
  for (const name in row) {
    const value = row[name];
    usual[name] = typeof value === 'bigint' ? Number(value) : withBuffer(value);
  }
  return usual;
}

/** The driver gives a blob as a plain `Uint8Array`. */
export function withBuffer(value: unknown): unknown {
  return ArrayBuffer.isView(value) ? Buffer.from(value.buffer, value.byteOffset, value.byteLength) : value;
}

/** Tells a file that is locked, full or broken from a bad query. */
function namingOutages<Result>(execute: () => Result): Result {
  try {
    return execute();
  } catch (error) {
    throw OUTAGE_CODE.test(codeOf(error))
      ? new DatabaseUnavailableError(error)
      : AgentDeletedError.orOther(error);
  }
}
