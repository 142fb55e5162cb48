import type { Workspace } from '@world/workspace';
import { constants, openSync, readdirSync, renameSync, rmdirSync, unlinkSync } from 'node:fs';
import { Socket } from 'node:net';
import { join } from 'node:path';
import type { Writable } from 'node:stream';
import type { Scratch } from './scratch';

const { O_NOFOLLOW, O_NONBLOCK, O_RDONLY, O_RDWR } = constants;

/** Where a sandbox sees its channel. */
export const CHANNEL = '/run/world';

/**
 * The folder through which one sandbox talks to the worker. It is mounted read-only, so a script can use the pipes
 * in it but not replace them. No other sandbox gets it, not even later: a script can pass on an open folder.
 */
export class Channel {
  readonly path: string;
  private readonly ends = new Set<Socket>();
  private isClosed = false;

  constructor(
    private readonly scratch: Scratch,
    owner: Workspace['owner'],
  ) {
    this.path = scratch.folder(owner);
  }

  /** Adds a pipe from the sandbox. It ends when its last writer has left, unless it is `endless`. */
  reader(name: string, { endless = false } = {}): Promise<Socket> {
    return this.add(name, endless ? O_RDWR : O_RDONLY, { writable: false });
  }

  /** Adds a pipe to the sandbox. Writes to it never fail for want of a reader: they wait. */
  writer(name: string): Promise<Socket> {
    return this.add(name, O_RDWR, { readable: false });
  }

  close(): void {
    this.isClosed = true;
    for (const end of this.ends) end.destroy();
    // Not `rm`, which would stat them: right after a stat of a pipe, Node 20's `require` fails on linked packages.
    ifStillThere(() => {
      for (const name of readdirSync(this.path)) unlinkSync(join(this.path, name));
      rmdirSync(this.path);
    });
  }

  private async add(
    name: string,
    mode: number,
    side: { readable: false } | { writable: false },
  ): Promise<Socket> {
    if (this.isClosed) throw new Error('The sandbox has ended.');
    const path = join(this.path, name);
    renameSync(await this.scratch.fifo(), path);
    const end = new Socket({ fd: openSync(path, mode | O_NONBLOCK | O_NOFOLLOW), ...side });
    this.ends.add(end);
    end.on('error', () => undefined);
    return end.on('close', () => {
      this.ends.delete(end);
      if (!this.isClosed) ifStillThere(() => unlinkSync(path));
    });
  }
}

/** Resolves when the bytes have left, or with false if they never will. */
export function send(to: Writable, bytes: Uint8Array | string): Promise<boolean> {
  return new Promise((resolve) => to.write(bytes, (error) => resolve(!error && !to.destroyed)));
}

function ifStillThere(remove: () => void): void {
  try {
    remove();
  } catch {
    // What is left goes with the scratch folder.
  }
}
