import { lstat, readdir } from 'node:fs/promises';
import { Folder } from './folder';

/** Even an empty file costs this much, which bounds their number too. */
export const MIN_ENTRY_BYTES = 4096;
export const MAX_DEPTH = 100;
const BATCH = 64;
/** What a command that still runs may cause, by removing or replacing an entry. */
const VANISHED = ['ENOENT', 'ENOTDIR', 'ELOOP'];

export interface DiskUsage {
  bytes: number;
  entries: number;
  /** A folder was locked or too deep, so there may be more. */
  isPartial: boolean;
}

/** Adds up a folder, following no link. */
export async function measure(folder: string): Promise<DiskUsage> {
  const usage = { bytes: 0, entries: 0, isPartial: false };
  const hardLinked = new Set<number>();
  const miss = (error: NodeJS.ErrnoException) => void (usage.isPartial ||= !VANISHED.includes(error.code!));

  async function add(path: Buffer, subfolders: Buffer[]): Promise<void> {
    const entry = await lstat(path);
    usage.entries++;
    if (entry.isDirectory()) subfolders.push(path);
    else if (hardLinked.has(entry.ino)) return;
    else if (entry.nlink > 1) hardLinked.add(entry.ino);
    usage.bytes += Math.max(entry.blocks * 512, MIN_ENTRY_BYTES);
  }

  async function walk(path: Buffer, depth: number): Promise<void> {
    if (depth > MAX_DEPTH) throw new RangeError('too deep');
    const subfolders: Buffer[] = [];
    const held = await Folder.hold(path);
    try {
      const names = await readdir(held.path, 'buffer');
      while (names.length > 0) {
        const paths = names.splice(-BATCH).map((name) => held.atBytes(name));
        await Promise.all(paths.map((path) => add(path, subfolders).catch(miss)));
      }
      for (const subfolder of subfolders) await walk(subfolder, depth + 1).catch(miss);
    } finally {
      await held.release();
    }
  }

  await walk(Buffer.from(folder), 0).catch(miss);
  return usage;
}
