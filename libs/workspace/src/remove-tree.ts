import { randomUUID } from 'node:crypto';
import { chmod, lstat, mkdir, readdir, rename, rmdir, unlink } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { codeOf } from './failures';

const ifThere = (error: unknown) => (codeOf(error) === 'ENOENT' ? undefined : Promise.reject(error as Error));

/**
 * Removes a folder, following no link. `fs.rm` fails on one that is locked, or deeper than a path is long. So each
 * folder is first moved into `trash`, where no sandbox reaches it, and where a repeat finds what is left.
 */
export async function removeTree(path: string, trash: string): Promise<void> {
  const discard = async (entry: string | Buffer) => {
    const stats = await lstat(entry);
    if (!stats.isDirectory()) return unlink(entry);
    if ((stats.mode & 0o700) !== 0o700) await chmod(entry, 0o700);
    await rename(entry, join(trash, randomUUID()));
  };
  const removeTrashed = async (folder: string) => {
    // It may have been swapped for a link just before it was moved.
    if (!(await lstat(folder)).isDirectory()) return unlink(folder);
    for (const name of await readdir(folder, 'buffer')) {
      await discard(Buffer.concat([Buffer.from(folder + sep), name])).catch(ifThere);
    }
    await rmdir(folder);
  };

  await mkdir(trash, { recursive: true, mode: 0o700 });
  await discard(path).catch(ifThere);
  for (let names; (names = await readdir(trash).catch(ifThere))?.length;) {
    for (const name of names) await removeTrashed(join(trash, name)).catch(ifThere);
  }
  await rmdir(trash).catch(ifThere);
}
