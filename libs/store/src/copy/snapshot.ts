import { DatabaseSync, type DatabaseSyncInstance } from '@photostructure/sqlite';
import { Kysely } from 'kysely';
import { createReadStream, createWriteStream, existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { openSqlite, SQLITE_FILE } from '../dialects/sqlite';
import { withBuffer } from '../dialects/sqlite-statement';
import { migrate } from '../migrate';

const LOG_FILE = `${SQLITE_FILE}-wal`;
const BATCH = { rows: 5000, bytes: 4 * 2 ** 20 };

/** The files of a SQLite database. SQLite never opens them, since even a reader writes beside them. */
export class SourceFiles {
  private readonly firstState: string;

  constructor(private readonly dataDir: string) {
    if (!existsSync(join(dataDir, SQLITE_FILE))) throw new Error(`There is no ${SQLITE_FILE} in ${dataDir}`);
    this.firstState = this.state();
  }

  /** The last process to close a database removes its log. */
  get isLeftOpen(): boolean {
    return existsSync(join(this.dataDir, LOG_FILE));
  }

  /** Copies them into a folder, and brings that copy up to this release's schema. */
  async snapshotIn(folder: string, signal?: AbortSignal): Promise<Snapshot> {
    for (const name of this.isLeftOpen ? [SQLITE_FILE, LOG_FILE] : [SQLITE_FILE]) {
      // Unlike `copyFile`, this does not pass on the mode of a file that is read-only.
      await pipeline(createReadStream(join(this.dataDir, name)), createWriteStream(join(folder, name)), {
        signal,
      });
    }
    this.requireUnchanged();
    return Snapshot.open(folder);
  }

  requireUnchanged(): void {
    if (this.state() === this.firstState) return;
    throw new Error('A process is writing to the source. Stop its gateway and workers first');
  }

  private state(): string {
    const stats = [SQLITE_FILE, LOG_FILE].map((name) =>
      statSync(join(this.dataDir, name), { bigint: true, throwIfNoEntry: false }),
    );
    return stats.map((file) => `${file?.size} ${file?.mtimeNs}`).join();
  }
}

/** A SQLite database of this release's schema that nobody else uses. */
export class Snapshot {
  /** The number of rows in each table. They are in the order of their making, so a table follows those that it refers to. */
  readonly counts: ReadonlyMap<string, number>;

  private constructor(private readonly sqlite: DatabaseSyncInstance) {
    // The search index has tables of other types. PostgreSQL builds its own.
    const tables = this
      .values<string>(`select name from sqlite_schema join pragma_table_list as listed using (name)
      where listed.type = 'table' and name not glob 'sqlite_*' order by sqlite_schema.rowid`);
    this.counts = new Map(
      tables.map((table) => [table, this.values<number>(`select count(*) from "${table}"`)[0]!]),
    );
  }

  /** In a folder that has none, it makes a new database. */
  static async open(folder: string): Promise<Snapshot> {
    const db = new Kysely({ dialect: await openSqlite(folder) });
    await migrate(db, 'sqlite').finally(() => db.destroy());
    return new Snapshot(new DatabaseSync(join(folder, SQLITE_FILE), { returnArrays: true }));
  }

  /** The highest id that a table has ever given out, even if that row is gone. */
  lastId(table: string): number | undefined {
    return this.values<number>('select seq from sqlite_sequence where name = ?', table)[0];
  }

  *batches(table: string, columns: readonly string[]): Generator<unknown[][]> {
    const select = this.sqlite.prepare(`select "${columns.join('", "')}" from "${table}"`);
    select.setReadBigInts(true);
    let [rows, bytes] = [[] as unknown[][], 0];
    for (const values of select.iterate() as Iterable<unknown[]>) {
      const row = values.map(withBuffer);
      rows.push(row);
      for (const value of row) {
        bytes += typeof value === 'string' || Buffer.isBuffer(value) ? value.length : 8;
      }
      if (rows.length < BATCH.rows && bytes < BATCH.bytes) continue;
      yield rows;
      [rows, bytes] = [[], 0];
    }
    if (rows.length > 0) yield rows;
  }

  close(): void {
    this.sqlite.close();
  }

  private values<Value>(query: string, ...parameters: string[]): Value[] {
    return (this.sqlite.prepare(query).all(...parameters) as [Value][]).map(([value]) => value);
  }
}
