import type { Stats } from 'node:fs';
import { lstat, readdir } from 'node:fs/promises';
import { notFound } from './failures';
import { type Bounds, isHidden, type Place } from './place';

const BATCH = 64;

export interface Entry {
  name: string;
  type: 'file' | 'folder' | 'link' | 'other';
  /** In bytes; 0 for all but files. */
  size: number;
  modified: Date;
}

export interface Listing {
  path: string;
  /** If not, the one entry is the file itself. */
  isFolder: boolean;
  /** The number of entries in all. */
  count: number;
  entries: Entry[];
}

/** The entries from `start` up to `end`, in order of name. */
export async function listFolder(bounds: Bounds, place: Place, start: number, end: number): Promise<Listing> {
  const { path, folder, entry } = place;
  if (!folder) {
    if (!entry) throw notFound(path);
    return { path, isFolder: false, count: 1, entries: [entryOf(place.name, entry)].slice(start, end) };
  }
  // As bytes, since a name need not be valid UTF-8.
  const names = (await readdir(folder.path, 'buffer'))
    .filter((name) => !isHidden(bounds, [...place.names, name.toString()]))
    .sort((a, b) => a.compare(b));
  const look = (name: Buffer) =>
    lstat(folder.atBytes(name)).then(
      (stats) => [entryOf(name.toString(), stats)],
      (error: NodeJS.ErrnoException) => (error.code === 'ENOENT' ? [] : Promise.reject(error)),
    );
  const entries: Entry[] = [];
  for (const wanted = names.slice(start, end); wanted.length > 0;) {
    entries.push(...(await Promise.all(wanted.splice(0, BATCH).map(look))).flat());
  }
  return { path, isFolder: true, count: names.length, entries };
}

function entryOf(name: string, stats: Stats): Entry {
  const other = stats.isSymbolicLink() ? 'link' : 'other';
  const type = stats.isFile() ? 'file' : stats.isDirectory() ? 'folder' : other;
  return { name, type, size: stats.isFile() ? stats.size : 0, modified: stats.mtime };
}
