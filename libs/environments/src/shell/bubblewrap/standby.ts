import { sleep } from '@world/common';
import { isDeepStrictEqual } from 'node:util';
import { SandboxProcess } from './sandbox-process';
import type { Scratch } from './scratch';

/**
 * Keeps one bubblewrap waiting for the next command. Starting a process from one as large as a worker takes
 * milliseconds, which are better spent while the command before it runs.
 */
export class Standby {
  private waiting?: { argv: string[]; process: Promise<SandboxProcess | undefined> };

  constructor(private readonly scratch: Scratch) {}

  async take(argv: string[]): Promise<SandboxProcess> {
    const fits = isDeepStrictEqual(this.waiting?.argv, argv);
    const ready = await this.release();
    if (fits && ready?.isAlive) return ready;
    await ready?.kill();
    return this.start(argv);
  }

  /** Starts one afresh, and leaves the waiting one alone. */
  async start(argv: string[]): Promise<SandboxProcess> {
    return new SandboxProcess(argv, [await this.scratch.pipe(), await this.scratch.pipe()]);
  }

  prepare(argv: string[]): void {
    if (this.waiting) return;
    // Starting holds up the event loop, so the current command's input must leave first.
    const starting = sleep(1).then(() => this.start(argv));
    // If it fails, the next command starts its own and reports the cause.
    this.waiting = { argv, process: starting.catch(() => undefined) };
  }

  async close(): Promise<void> {
    const unused = await this.release();
    await unused?.kill();
  }

  private async release(): Promise<SandboxProcess | undefined> {
    const { waiting } = this;
    this.waiting = undefined;
    return waiting?.process;
  }
}
