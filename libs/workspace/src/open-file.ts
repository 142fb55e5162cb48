import { CommandError } from '@world/sdk';
import { constants, type Stats } from 'node:fs';
import { type FileHandle, open } from 'node:fs/promises';
import { isFolder, notFound, notPlainFile } from './failures';
import type { Place } from './place';

const CHUNK_BYTES = 256 * 1024;
/** A named pipe that was swapped in would block an open without O_NONBLOCK. */
const FLAGS = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK | constants.O_NOCTTY;

/** A file as far as it went when it was opened. */
export class OpenFile {
  private constructor(
    /** As the agent sees it, with links resolved. */
    readonly path: string,
    readonly stats: Stats,
    private readonly handle: FileHandle,
    private readonly signal: AbortSignal,
  ) {}

  static async at(place: Place, signal: AbortSignal): Promise<OpenFile> {
    if (place.folder) throw isFolder(place.path);
    if (!place.entry) throw notFound(place.path);
    if (!place.entry.isFile()) throw notPlainFile(place.path);
    return OpenFile.named(place.path, place.parent!.at(place.name), signal);
  }

  /** `onHost` is in a folder that is held open. */
  static async named(path: string, onHost: string | Buffer, signal: AbortSignal): Promise<OpenFile> {
    const handle = await open(onHost, FLAGS);
    try {
      const stats = await handle.stat();
      if (!stats.isFile()) throw notPlainFile(path);
      return new OpenFile(path, stats, handle, signal);
    } catch (error) {
      await handle.close();
      throw error;
    }
  }

  get size(): number {
    return this.stats.size;
  }

  async read(start = 0, end = this.size): Promise<Buffer> {
    this.signal.throwIfAborted();
    const buffer = Buffer.allocUnsafe(Math.min(end, this.size) - start);
    for (let filled = 0; filled < buffer.length;) {
      const { bytesRead } = await this.handle.read(buffer, filled, buffer.length - filled, start + filled);
      if (bytesRead === 0) {
        throw new CommandError(`${this.path} was cut short while it was being read.`, { code: 'changed' });
      }
      filled += bytesRead;
    }
    return buffer;
  }

  async *chunks(start = 0, end = this.size): AsyncGenerator<Buffer> {
    for (let at = start; at < end; at += CHUNK_BYTES) {
      yield await this.read(at, Math.min(end, at + CHUNK_BYTES));
    }
  }

  close(): Promise<void> {
    return this.handle.close();
  }
}
