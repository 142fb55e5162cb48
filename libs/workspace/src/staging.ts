import { withDeadline } from '@world/common';
import { CommandError, type Content } from '@world/sdk';
import { randomUUID } from 'node:crypto';
import { type FileHandle, lstat, mkdir, open, readdir, unlink } from 'node:fs/promises';
import { join } from 'node:path';
import type { Owner } from './workspace';

/** The time limit of a command that moves a whole file. */
const TRANSFER_SECONDS = 600;
const PREFIX = '.world-partial-';

export interface Attributes {
  owner?: Owner;
  mode?: number;
}

/** Where files are written before they are moved into place. It is on the same volume as the workspaces. */
export class Staging {
  constructor(private readonly folder: string) {}

  /** Writes a file, and has `move` take it away. Whatever fails, nothing stays here. */
  async write(
    content: Content,
    { owner, mode, signal }: Attributes & { signal: AbortSignal },
    move: (path: string) => Promise<void>,
  ): Promise<void> {
    await mkdir(this.folder, { recursive: true, mode: 0o700 });
    const path = join(this.folder, PREFIX + randomUUID());
    const handle = await open(path, 'wx', mode);
    try {
      const late = () => new CommandError(`Writing timed out after ${TRANSFER_SECONDS} s.`);
      await withDeadline({ timeoutMs: TRANSFER_SECONDS * 1000, late, signal }, () => copy(content, handle));
      // Some volumes have neither owners nor modes.
      if (owner) await handle.chown(owner.uid, owner.gid).catch(() => undefined);
      if (mode !== undefined) await handle.chmod(mode).catch(() => undefined);
      await handle.datasync();
      await handle.close();
      await move(path);
    } catch (error) {
      await handle.close();
      await unlink(path).catch(() => undefined);
      throw error;
    }
  }

  /** Removes what crashed workers left. Younger files may belong to a worker that shares the volume. */
  async sweep(): Promise<void> {
    const names = await readdir(this.folder).catch(() => []);
    for (const name of names.filter((name) => name.startsWith(PREFIX))) {
      const path = join(this.folder, name);
      await lstat(path)
        .then(({ mtimeMs }) => (Date.now() - mtimeMs > TRANSFER_SECONDS * 1000 ? unlink(path) : undefined))
        .catch(() => undefined);
    }
  }
}

/** Room was made for `size` bytes, so no more are written. */
async function copy({ size, bytes }: Content, handle: FileHandle): Promise<void> {
  let count = 0;
  for await (const chunk of bytes) {
    if ((count += chunk.length) > size) break;
    await handle.writeFile(chunk);
  }
  if (count !== size) throw new CommandError(`The content was not of the ${size} bytes that were announced.`);
}
