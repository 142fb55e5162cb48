import type { Workspace } from '@world/workspace';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { HostShell } from './host-shell';
import { shellQuote } from './programs';

const { O_NONBLOCK, O_RDONLY, O_WRONLY, W_OK } = fs.constants;
const BATCH = 128;

export interface Pipe {
  readFd: number;
  writeFd: number;
}

/**
 * A private folder on the host with a stock of named pipes, each of which is used once. Node has no call that makes
 * a pipe, so a shell makes them, many at a time. That shell also removes the folder, even if this process is killed.
 * The calls on files are synchronous, since in memory they take less time than a turn in the thread pool.
 */
export class Scratch {
  private home?: { path: string; cleanupShell: HostShell; stock: string[] };
  private refilling?: Promise<void>;
  private count = 0;

  /** Node gives a child sockets instead, on which `echo > /dev/stderr` fails. */
  async pipe(): Promise<Pipe> {
    const path = await this.fifo();
    const pipe = { readFd: fs.openSync(path, O_RDONLY | O_NONBLOCK), writeFd: fs.openSync(path, O_WRONLY) };
    fs.unlinkSync(path);
    return pipe;
  }

  /** The path of a new named pipe, which the caller moves or removes. */
  async fifo(): Promise<string> {
    for (;;) {
      const { stock } = this.open();
      // Early, so that a caller seldom waits. One who has to will see a failure.
      if (stock.length < BATCH / 2) this.refill().catch(() => undefined);
      const path = stock.pop();
      if (path) return path;
      await this.refill();
    }
  }

  /** A new folder that only `owner`, or else this process's user, can enter. */
  folder(owner: Workspace['owner']): string {
    const path = join(this.open().path, String(this.count++));
    fs.mkdirSync(path, 0o700);
    if (owner) fs.chownSync(path, owner.uid, owner.gid);
    return path;
  }

  async close(): Promise<void> {
    const { home } = this;
    this.home = undefined;
    await home?.cleanupShell.close();
  }

  private open(): NonNullable<Scratch['home']> {
    if (this.home?.cleanupShell.isAlive && fs.existsSync(this.home.path)) return this.home;
    void this.close();
    const path = fs.mkdtempSync(join(sharedTemporaryFolder(), 'world-shell-'));
    fs.chmodSync(path, 0o711);
    fs.mkdirSync(join(path, 'stock'), 0o700);
    // systemd does not clear away a folder that is locked.
    const cleanupShell = new HostShell('flock', [path]);
    cleanupShell
      .run(`trap '' PIPE; trap ${shellQuote(`rm -rf ${shellQuote(path)}`)} EXIT`)
      .catch(() => undefined);
    return (this.home = { path, cleanupShell, stock: [] });
  }

  private refill(): Promise<void> {
    return (this.refilling ??= this.makeBatch().finally(() => (this.refilling = undefined)));
  }

  private async makeBatch(): Promise<void> {
    const { path, cleanupShell, stock } = this.open();
    const names = Array.from({ length: BATCH }, () => String(this.count++));
    // The sandbox's user must be able to open them. Nobody else can reach them, in these private folders.
    await cleanupShell.run(`cd ${shellQuote(path)}/stock && mkfifo -m 666 ${names.join(' ')}`);
    stock.push(...names.map((name) => join(path, 'stock', name)));
  }
}

/** `TMPDIR` comes last: it may be closed to the sandbox's user, or too long for the path of a socket. */
function sharedTemporaryFolder(): string {
  return ['/dev/shm', '/tmp'].find(isWritable) ?? tmpdir();
}

function isWritable(folder: string): boolean {
  try {
    fs.accessSync(folder, W_OK);
    return true;
  } catch {
    return false;
  }
}
