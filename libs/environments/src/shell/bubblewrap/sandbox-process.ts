import { spawn, type ChildProcess } from 'node:child_process';
import { closeSync } from 'node:fs';
import { Socket } from 'node:net';
import { constants } from 'node:os';
import type { Readable, Writable } from 'node:stream';
import type { Exit, OutputListener } from '../sandbox';
import { IDENTITY_FILES } from './layout';
import type { Pipe } from './pipes';
import { killGroup } from './programs';
import { REPORT_FD, reportedFolder, SETUP_FILE } from './script';

/** Bubblewrap reads the rest of its arguments here. The files to put in the sandbox follow. */
export const ARGUMENTS_FD = REPORT_FD + 1;
const FILES = [SETUP_FILE, ...Object.keys(IDENTITY_FILES)];
export const FILE_ARGUMENTS = FILES.flatMap((path, index) => ['--file', `${ARGUMENTS_FD + 1 + index}`, path]);
const MAX_REPORT_BYTES = 8192;

/** One bubblewrap, started with an empty environment. It does nothing until `run` gives it its last arguments. */
export class SandboxProcess {
  private readonly child: ChildProcess;
  private readonly ended: Promise<unknown>;
  private onOutput?: OutputListener;
  private report = Buffer.alloc(0);
  private failure = '';

  /** `pipes` are for stdout and stderr, and are closed afterwards. */
  constructor([program, ...args]: string[], pipes: Pipe[]) {
    const [stdout, stderr] = pipes.map(({ readFd }) => new Socket({ fd: readFd, writable: false }));
    stdout!.on('data', (bytes) => this.onOutput?.('stdout', bytes));
    stderr!.on('data', (bytes) => this.onOutput?.('stderr', bytes));
    stderr!.once('data', (bytes) => (this.failure = bytes.toString().trim()));
    const outputs = pipes.map(({ writeFd }) => writeFd);
    try {
      this.child = spawn(program!, args, {
        env: {},
        cwd: '/',
        detached: true,
        stdio: ['ignore', ...outputs, 'pipe', 'pipe', ...FILES.map(() => 'pipe' as const)],
      });
    } finally {
      outputs.forEach((fd) => closeSync(fd));
    }
    this.ended = Promise.all(
      [this.child, stdout!, stderr!].map((part) => new Promise((done) => part.on('close', done))),
    );
    this.child.on('error', (error) => (this.failure = error.message));
    // A sandbox that fails to start leaves its inputs unread, and says why on stderr.
    for (const stream of this.child.stdio ?? []) stream?.on('error', () => undefined);
    (this.child.stdio?.[REPORT_FD] as Readable | undefined)?.on('data', (bytes: Buffer) => {
      this.report = Buffer.concat([this.report, bytes]).subarray(-MAX_REPORT_BYTES);
    });
    Object.values(IDENTITY_FILES).forEach((text, index) => this.send(ARGUMENTS_FD + 2 + index, text));
  }

  get isAlive(): boolean {
    return this.child.exitCode === null && this.child.signalCode === null;
  }

  /** Waits until all that the command started has ended. Throws if the sandbox did not come up. */
  async run(
    { args, setup }: { args: string[]; setup: string },
    onOutput: OutputListener,
    signal: AbortSignal,
  ): Promise<Exit | undefined> {
    if (signal.aborted) return this.kill().then(() => undefined);
    const kill = () => void this.kill();
    this.onOutput = onOutput;
    this.send(ARGUMENTS_FD, args.map((arg) => `${arg}\0`).join(''));
    this.send(ARGUMENTS_FD + 1, setup);
    signal.addEventListener('abort', kill);
    await this.ended;
    signal.removeEventListener('abort', kill);

    const { exitCode, signalCode } = this.child;
    if (signal.aborted && signalCode) return undefined;
    if (this.report.length === 0) throw new Error(this.failure || 'bubblewrap gave no reason');
    return {
      code: exitCode ?? 128 + constants.signals[signalCode!],
      cwd: reportedFolder(this.report.toString()),
    };
  }

  /** The group holds the sandbox's first process, and with that one the kernel ends every other. */
  async kill(): Promise<void> {
    if (this.isAlive) killGroup(this.child);
    await this.ended;
  }

  private send(fd: number, text: string): void {
    (this.child.stdio?.[fd] as Writable | undefined)?.end(text);
  }
}
