import { randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import { open, realpath, rename, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

const statIfAny = (path: string) => stat(path).catch(() => undefined);

/** A pipe or a device has no size. */
export async function openLocal(path: string): Promise<{ bytes: Readable; size?: number }> {
  const file = await open(path).catch((cause: NodeJS.ErrnoException) => {
    throw cause.code === 'ENOENT' ? new Error(`There is no file ${path} on this machine.`) : cause;
  });
  const stats = await file.stat();
  if (stats.isDirectory()) {
    await file.close();
    throw new Error(`${path} is a folder. Send its files one by one, or as an archive.`);
  }
  // Bounded, since a file that grows meanwhile must not outrun the size that was announced.
  const size = stats.isFile() && stats.size > 0 ? stats.size : undefined;
  return { bytes: file.createReadStream({ end: size && size - 1 }), size };
}

/** Checked before the download, which may cost a budget or an approval. */
export async function destinationOf(local: string, name: string): Promise<string> {
  const isFolder = /[\\/]$/.test(local) || (await statIfAny(local))?.isDirectory();
  const path = isFolder ? join(local, name) : local;
  if (!(await statIfAny(dirname(path)))?.isDirectory()) {
    throw new Error(`There is no folder ${dirname(path)} on this machine.`);
  }
  return path;
}

/** Gives the size. The file appears, or replaces the old one, only once all of it is there. */
export async function saveWhole(bytes: AsyncIterable<Uint8Array>, path: string): Promise<number> {
  const old = await statIfAny(path);
  // A device or a pipe must not be replaced.
  if (old && !old.isFile()) return write(bytes, path, 'w');

  const target = old ? await realpath(path) : path;
  const part = join(dirname(target), `.world-${randomBytes(6).toString('hex')}.part`);
  const removePart = () => rmSync(part, { force: true });
  const onSignal = (signal: NodeJS.Signals) => {
    removePart();
    process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.once(signal, onSignal);
  try {
    const size = await write(bytes, part, 'wx', old?.mode);
    await rename(part, target);
    return size;
  } finally {
    removePart();
    for (const signal of SIGNALS) process.off(signal, onSignal);
  }
}

async function write(
  bytes: AsyncIterable<Uint8Array>,
  path: string,
  flags: string,
  mode?: number,
): Promise<number> {
  // Opened first, or a download that fails at once would be cleared up before its file is made.
  const file = (await open(path, flags, mode)).createWriteStream();
  await pipeline(bytes, file);
  return file.bytesWritten;
}
