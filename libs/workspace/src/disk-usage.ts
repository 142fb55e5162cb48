import { constants } from 'node:fs';
import { lstat, open, readdir } from 'node:fs/promises';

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
    await holding(path, async (held) => {
      const names = await readdir(held, 'buffer');
      while (names.length > 0) {
        const paths = names.splice(-BATCH).map((name) => Buffer.concat([held, name]));
        await Promise.all(paths.map((path) => add(path, subfolders).catch(miss)));
      }
      for (const subfolder of subfolders) await walk(subfolder, depth + 1).catch(miss);
    });
  }

  await walk(Buffer.from(folder), 0).catch(miss);
  return usage;
}

/** On Linux, names a folder by its descriptor, so that swapping it for a link meanwhile leads nowhere else. */
async function holding(folder: Buffer, use: (prefix: Buffer) => Promise<void>): Promise<void> {
  if (process.platform !== 'linux') return use(Buffer.concat([folder, Buffer.from('/')]));
  const handle = await open(folder, constants.O_DIRECTORY | constants.O_NOFOLLOW);
  await use(Buffer.from(`/proc/self/fd/${handle.fd}/`)).finally(() => handle.close());
}
