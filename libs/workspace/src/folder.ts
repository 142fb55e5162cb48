import { constants, type Stats } from 'node:fs';
import { type FileHandle, lstat, open } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { codeOf } from './failures';

/**
 * A folder that is held open. On Linux it is named by its descriptor, so that swapping it, or one above it, for a
 * link leads nowhere else. Other systems have only the virtual shell, which cannot make links.
 */
export class Folder {
  private constructor(
    /** Its path for this process. */
    readonly path: string,
    readonly handle?: FileHandle,
  ) {}

  /** Fails if the last part of `path` is a link. */
  static async hold(path: string | Buffer): Promise<Folder> {
    if (process.platform !== 'linux') return new Folder(path.toString());
    const handle = await open(path, constants.O_DIRECTORY | constants.O_NOFOLLOW);
    return new Folder(`/proc/self/fd/${handle.fd}`, handle);
  }

  /** Use it only in calls that follow no link at the end of a path. */
  at(name: string): string {
    return join(this.path, name);
  }

  /** The same for a name from `readdir`, which need not be valid UTF-8. */
  atBytes(name: Buffer): Buffer {
    return Buffer.concat([Buffer.from(this.path + sep), name]);
  }

  entry(name: string): Promise<Stats | undefined> {
    return lstat(this.at(name)).catch((error: unknown) => {
      if (codeOf(error) === 'ENOENT') return undefined;
      throw error;
    });
  }

  async release(): Promise<void> {
    await this.handle?.close();
  }
}
