import { sleep } from '@world/common';
import { isDeepStrictEqual } from 'node:util';
import { Pipes } from './pipes';
import { SandboxProcess } from './sandbox-process';

/**
 * Keeps one bubblewrap waiting for the next command. Starting a process from one as large as a worker takes
 * milliseconds, which are better spent while the command before it runs.
 */
export class Standby {
  private readonly pipes = new Pipes();
  private waiting?: { argv: string[]; process: Promise<SandboxProcess | undefined> };

  async take(argv: string[]): Promise<SandboxProcess> {
    const fits = isDeepStrictEqual(this.waiting?.argv, argv);
    const ready = await this.release();
    if (fits && ready?.isAlive) return ready;
    await ready?.kill();
    return this.start(argv);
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
    this.pipes.close();
  }

  private async release(): Promise<SandboxProcess | undefined> {
    const { waiting } = this;
    this.waiting = undefined;
    return waiting?.process;
  }

  private async start(argv: string[]): Promise<SandboxProcess> {
    return new SandboxProcess(argv, await this.pipes.take(2));
  }
}
