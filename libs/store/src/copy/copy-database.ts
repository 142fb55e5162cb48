import { Kysely } from 'kysely';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { causesOf } from '../database';
import { openPostgres } from '../dialects/postgres';
import { migrate } from '../migrate';
import { Snapshot, SourceFiles } from './snapshot';
import { Target } from './target';

export type CopyEvent =
  /** A process has the source open, or was killed while it had. */
  | { type: 'left open' }
  | { type: 'began' }
  | { type: 'progress'; table: string; copied: number; of: number }
  | { type: 'compared'; table: string; source: number; target: number };

interface Copy {
  dataDir: string;
  url: string;
  signal?: AbortSignal;
  onEvent: (event: CopyEvent) => void;
}

/** Each database keeps its own record of its migrations. */
const isCopied = (table: string) => !table.startsWith('kysely_');

/** Copies an installation from SQLite into PostgreSQL in one transaction, and gives the number of rows. */
export async function copyDatabase(copy: Copy): Promise<number> {
  const folder = await mkdtemp(join(tmpdir(), 'world-copy-'));
  const db = new Kysely<unknown>({ dialect: openPostgres(copy.url, { purpose: 'copying' }) });
  let snapshot: Snapshot | undefined;
  try {
    const files = new SourceFiles(copy.dataDir);
    if (files.isLeftOpen) copy.onEvent({ type: 'left open' });
    const seeded = await countsOfNewDatabase(join(folder, 'new'));
    await new Target(db).requireUnused(seeded);
    const source = (snapshot = await files.snapshotIn(folder, copy.signal));
    const tables = [...source.counts.keys()].filter(isCopied);
    await migrate(db, 'postgres');

    await db.transaction().execute((transaction) => {
      const target = new Target(transaction);
      return target.withoutTriggers(tables, async () => {
        // Again, now that nobody else can write.
        await target.requireUnused(seeded);
        await target.clear(tables);
        copy.onEvent({ type: 'began' });
        for (const table of tables) await copyTable(table, source, target, copy);
        files.requireUnchanged();
      });
    });
    return tables.reduce((sum, table) => sum + source.counts.get(table)!, 0);
  } catch (cause) {
    throw new Error(`${causesOf(copy.signal?.reason ?? cause)}. Nothing was copied.`, { cause });
  } finally {
    snapshot?.close();
    await db.destroy();
    await rm(folder, { recursive: true });
  }
}

async function countsOfNewDatabase(folder: string): Promise<Snapshot['counts']> {
  const blank = await Snapshot.open(folder);
  blank.close();
  return blank.counts;
}

async function copyTable(
  table: string,
  source: Snapshot,
  target: Target,
  { signal, onEvent }: Copy,
): Promise<void> {
  const columns = await target.columnsOf(table);
  const names = columns.map(({ name }) => name);
  const total = source.counts.get(table)!;
  let copied = 0;
  for (const rows of source.batches(table, names)) {
    signal?.throwIfAborted();
    await target.insert(table, columns, rows).catch((cause: unknown) => {
      throw new Error(`The table ${table} could not be written`, { cause });
    });
    onEvent({ type: 'progress', table, copied: (copied += rows.length), of: total });
  }

  const [sequence, lastId] = [columns.find((column) => column.sequence)?.sequence, source.lastId(table)];
  if (sequence && lastId) await target.continueAfter(sequence, lastId);
  await target.analyze(table);
  const arrived = await target.count(table);
  onEvent({ type: 'compared', table, source: total, target: arrived });
  if (arrived !== total) throw new Error(`The counts of the table ${table} differ`);
}
