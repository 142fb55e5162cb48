import { spawn, type ChildProcess } from 'node:child_process';
import { closeSync } from 'node:fs';
import { Socket } from 'node:net';
import { constants } from 'node:os';
import type { Readable, Writable } from 'node:stream';
import type { Exit, OutputListener } from '../sandbox';
import type { Pipe } from './pipes';
import { killGroup } from './programs';
import { REPORT_FD, reportedFolder } from './script';

/** The descriptor of the first input; the others follow. */
export const FIRST_INPUT_FD = REPORT_FD + 1;
const MAX_REPORT_BYTES = 8192;

export interface Launch {
  argv: string[];
  inputs: string[];
  /** For stdout and stderr. They are closed afterwards. */
  pipes: Pipe[];
}

/** Starts bubblewrap with an empty environment, and waits until all that it started has ended. */
export async function launch(
  plan: Launch,
  onOutput: OutputListener,
  signal: AbortSignal,
): Promise<Exit | undefined> {
  const [stdout, stderr] = plan.pipes.map(({ readFd }) => new Socket({ fd: readFd, writable: false }));
  const child = start(plan);
  // The group holds the sandbox's first process, and with that one the kernel ends every other.
  const kill = () => killGroup(child);
  let report = Buffer.alloc(0);
  let failure = '';
  child.on('error', (error) => (failure = error.message));
  (child.stdio?.[REPORT_FD] as Readable | undefined)?.on('data', (bytes: Buffer) => {
    report = Buffer.concat([report, bytes]).subarray(-MAX_REPORT_BYTES);
  });
  stdout!.on('data', (bytes) => onOutput('stdout', bytes));
  stderr!.on('data', (bytes) => onOutput('stderr', bytes));
  stderr!.once('data', (bytes) => (failure = bytes.toString().trim()));

  if (signal.aborted) kill();
  signal.addEventListener('abort', kill);
  await Promise.all([child, stdout!, stderr!].map((part) => new Promise((done) => part.on('close', done))));
  signal.removeEventListener('abort', kill);

  if (signal.aborted && child.signalCode) return undefined;
  if (report.length === 0) throw new Error(failure || 'bubblewrap gave no reason');
  const code = child.exitCode ?? 128 + constants.signals[child.signalCode!];
  return { code, cwd: reportedFolder(report.toString()) };
}

function start({ argv: [program, ...args], inputs, pipes }: Launch): ChildProcess {
  const outputs = pipes.map(({ writeFd }) => writeFd);
  try {
    const child = spawn(program!, args, {
      env: {},
      cwd: '/',
      detached: true,
      stdio: ['ignore', ...outputs, 'pipe', ...inputs.map(() => 'pipe' as const)],
    });
    for (const [index, text] of inputs.entries()) {
      const input = child.stdio?.[FIRST_INPUT_FD + index] as Writable | undefined;
      // A sandbox that fails to start does not read them, and says why on stderr.
      input?.on('error', () => undefined).end(text);
    }
    return child;
  } finally {
    outputs.forEach((fd) => closeSync(fd));
  }
}
