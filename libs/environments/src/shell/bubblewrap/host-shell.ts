import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { isAlive, killGroup, SYSTEM_PATH } from './programs';

/** A shell on the host for our own scripts, never an agent's. It ends with its input, and so with this process. */
export class HostShell {
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly lines: AsyncIterator<string>;
  private readonly ended: Promise<unknown>;
  private errors = '';

  /** `wrapper` is a program that runs the shell, with its arguments. */
  constructor(wrapper: string, args: string[]) {
    // Detached, so that Ctrl-C does not end it before it has cleared up.
    this.child = spawn(wrapper, [...args, 'sh'], { env: { PATH: SYSTEM_PATH }, cwd: '/', detached: true });
    this.ended = new Promise((resolve) => this.child.on('close', resolve));
    this.child.on('error', (error) => (this.errors += error.message));
    this.child.stderr.on('data', (chunk) => (this.errors += String(chunk)));
    this.child.stdin.on('error', () => undefined);
    this.lines = createInterface(this.child.stdout)[Symbol.asyncIterator]();
  }

  get pid(): number | undefined {
    return this.child.pid;
  }

  get isAlive(): boolean {
    return isAlive(this.child);
  }

  /** Gives what the script printed, which must hold no line end. If it fails, the shell ends. */
  async run(script: string): Promise<string> {
    this.child.stdin.write(`{ ${script}\n} && echo || exit\n`);
    const line = await this.lines.next();
    if (!line.done) return line.value;
    await this.ended;
    throw new Error(this.errors.trim() || `${this.child.spawnfile} failed`);
  }

  kill(): void {
    killGroup(this.child);
  }

  async close(): Promise<void> {
    this.child.stdin.end();
    await this.ended;
  }
}
