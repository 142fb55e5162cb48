import { execFile } from 'node:child_process';
import { closeSync, constants, openSync } from 'node:fs';
import { mkdtemp, rmdir, unlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { SYSTEM_PATH } from './programs';

const BATCH = 48;

export interface Pipe {
  readFd: number;
  writeFd: number;
}

/**
 * Real pipes. Node gives a child sockets instead, on which `echo > /dev/stderr` fails, and it has no call that
 * makes a pipe. So `mkfifo` makes them, many at a time, and each is used once.
 */
export class Pipes {
  private readonly spare: Pipe[] = [];
  private refilling?: Promise<void>;

  async take(count: number): Promise<Pipe[]> {
    while (this.spare.length < count) {
      await (this.refilling ??= this.refill().finally(() => (this.refilling = undefined)));
    }
    return this.spare.splice(0, count);
  }

  close(): void {
    for (const { readFd, writeFd } of this.spare.splice(0)) [readFd, writeFd].forEach((fd) => closeSync(fd));
  }

  private async refill(): Promise<void> {
    const folder = await mkdtemp(join(tmpdir(), 'world-pipes-'));
    const paths = Array.from({ length: BATCH }, (_, index) => join(folder, String(index)));
    try {
      // The sandbox's user must be able to reopen them. Nobody else can reach them, in this private folder.
      await promisify(execFile)('mkfifo', ['-m', '666', ...paths], { env: { PATH: SYSTEM_PATH } });
      for (const path of paths) {
        const readFd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
        this.spare.push({ readFd, writeFd: openSync(path, constants.O_WRONLY) });
      }
    } finally {
      // Not `rm`, which would stat them: right after a stat of a pipe, Node 20's `require` fails on linked packages.
      await Promise.allSettled(paths.map((path) => unlink(path)));
      await rmdir(folder);
    }
  }
}
