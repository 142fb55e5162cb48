import { type Bytes, CommandError } from '@world/sdk';
import { spawn, type ChildProcess } from 'node:child_process';
import { closeSync } from 'node:fs';
import { Socket } from 'node:net';
import { constants } from 'node:os';
import type { Readable, Writable } from 'node:stream';
import { type Exit, type OutputListener, type Streams, WORLD } from '../sandbox';
import { send } from './channel';
import { IDENTITY_FILES } from './layout';
import { PROGRAM, PROGRAM_FOLDER } from './os-client';
import { isAlive, killGroup } from './programs';
import type { Pipe } from './scratch';
import { parseReport, REPORT_FD, SETUP_FILE } from './script';
import { INPUT_FD, SUPERVISOR_FILE } from './supervisor';

/** Bubblewrap reads the rest of its arguments here. The files to put in the sandbox follow. */
export const ARGUMENTS_FD = INPUT_FD + 1;
const PROGRAM_FILE = `${PROGRAM_FOLDER}/${WORLD}`;
const FIXED_FILES = { ...IDENTITY_FILES, [PROGRAM_FILE]: PROGRAM };
const FILES = [SUPERVISOR_FILE, SETUP_FILE, ...Object.keys(FIXED_FILES)];
const fdOf = (path: string) => ARGUMENTS_FD + 1 + FILES.indexOf(path);
export const FILE_ARGUMENTS = [
  ...FILES.flatMap((path) => ['--file', String(fdOf(path)), path]),
  ...['--chmod', '0555', PROGRAM_FILE],
];
const MAX_REPORT_BYTES = 8192;

/** One bubblewrap, started with an empty environment. It does nothing until `run` gives it its last arguments. */
export class SandboxProcess {
  private readonly child: ChildProcess;
  private readonly ended: Promise<unknown>;
  private onOutput?: OutputListener;
  private report = Buffer.alloc(0);
  private failure = '';
  private inputFailure?: Error;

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
        stdio: ['ignore', ...outputs, 'pipe', 'pipe', 'pipe', ...FILES.map(() => 'pipe' as const)],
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
    for (const [path, text] of Object.entries(FIXED_FILES)) this.send(fdOf(path), text);
  }

  get isAlive(): boolean {
    return isAlive(this.child);
  }

  /** Waits until all that the command started has ended. Throws if the sandbox did not come up, or its input failed. */
  async run(
    { args, supervisor, setup }: { args: string[]; supervisor: string; setup: string },
    { stdin, onOutput }: Streams,
    signal: AbortSignal,
  ): Promise<Exit | undefined> {
    if (signal.aborted) return this.kill().then(() => undefined);
    const kill = () => void this.kill();
    this.onOutput = onOutput;
    this.send(ARGUMENTS_FD, args.map((arg) => `${arg}\0`).join(''));
    this.send(fdOf(SUPERVISOR_FILE), supervisor);
    this.send(fdOf(SETUP_FILE), setup);
    if (stdin) void this.feed(stdin);
    signal.addEventListener('abort', kill);
    await this.ended;
    signal.removeEventListener('abort', kill);

    const { exitCode, signalCode } = this.child;
    if (signal.aborted && signalCode) return undefined;
    if (this.inputFailure) throw this.inputFailure;
    if (this.report.length === 0) throw new Error(this.failure || 'bubblewrap gave no reason');
    return {
      code: exitCode ?? 128 + constants.signals[signalCode!],
      ...parseReport(this.report.toString()),
    };
  }

  /** The group holds the sandbox's first process, and with that one the kernel ends every other. */
  async kill(): Promise<void> {
    if (this.isAlive) killGroup(this.child);
    await this.ended;
  }

  private async feed(stdin: Bytes): Promise<void> {
    const input = this.child.stdio?.[INPUT_FD] as Writable | undefined;
    if (!input) return;
    try {
      for await (const chunk of stdin) if (!(await send(input, chunk))) return;
      input.end();
    } catch (cause) {
      // The pipe stays open until the command is dead, so that it never takes a part for the whole.
      const message = `The command was stopped, since its input failed: ${(cause as Error).message}`;
      this.inputFailure = new CommandError(message, { cause });
      await this.kill();
    }
  }

  private send(fd: number, text: string): void {
    (this.child.stdio?.[fd] as Writable | undefined)?.end(text);
  }
}
