import { HOME, MB } from '@world/workspace';
import { Bash, defineCommand, MountableFs } from 'just-bash';
import { once } from 'node:events';
import type { MessagePort } from 'node:worker_threads';
import { LOST_FOLDER_NOTICE, type Execution, type Exit, type StreamName } from '../sandbox';
import { liveOutput } from './live-output';
import { ScratchFs } from './scratch-fs';
import { streamingSeq } from './seq';
import { WorkspaceFs } from './workspace-fs';

export interface Task extends Execution {
  /** Paths in the workspace that may be neither read nor changed. */
  hidden: string[];
  hasNetwork: boolean;
  memoryBytes: number;
  scratchBytes: number;
  port: MessagePort;
}

export interface OutputMessage {
  stream: StreamName;
  bytes: Uint8Array;
  /** The thread waits for a message back, so that it cannot run ahead of the reader. */
  wantsReceipt?: boolean;
}

/** Whatever one step of a command reads or prints is held in memory. */
const MAX_TEXT_BYTES = 64 * MB;
const MAX_STEPS = 1_000_000;
const MESSAGE_BYTES = 64 * 1024;

/** just-bash knows these, but would fail on them with advice that is not for an agent. */
const UNAVAILABLE = ['python', 'python3', 'sqlite3'].map((name) =>
  defineCommand(name, () =>
    Promise.resolve({ stdout: '', stderr: `bash: ${name}: command not found\n`, exitCode: 127 }),
  ),
);

export default async function run(task: Task): Promise<Exit> {
  const print = (stream: StreamName, bytes: Uint8Array) => {
    for (let start = 0; start < bytes.length; start += MESSAGE_BYTES) {
      const part = new Uint8Array(bytes.subarray(start, start + MESSAGE_BYTES));
      task.port.postMessage({ stream, bytes: part } satisfies OutputMessage, [part.buffer]);
    }
  };
  const printInStep = async (bytes: Uint8Array) => {
    task.port.postMessage({ stream: 'stdout', bytes, wantsReceipt: true } satisfies OutputMessage);
    await once(task.port, 'message');
  };
  const scratch = new ScratchFs(task.scratchBytes, print);
  const workspace = new WorkspaceFs(task, MAX_TEXT_BYTES);
  const fs = new MountableFs({ base: scratch, mounts: [{ mountPoint: HOME, filesystem: workspace }] });

  const isThere = (await fs.stat(task.cwd).catch(() => undefined))?.isDirectory;
  if (!isThere) print('stderr', Buffer.from(`${LOST_FOLDER_NOTICE}\n`));
  const cwd = isThere ? task.cwd : HOME;
  const bash = new Bash({
    fs,
    cwd,
    env: { HOME, USER: 'agent', ...Object.fromEntries(task.variables) },
    network: task.hasNetwork
      ? { dangerouslyAllowFullInternetAccess: true, denyPrivateRanges: false }
      : undefined,
    customCommands: [...UNAVAILABLE, streamingSeq(printInStep)],
    executionLimits: {
      maxExecutionTimeMs: Infinity,
      maxCommandCount: MAX_STEPS,
      maxLoopIterations: MAX_STEPS,
      maxOutputSize: MAX_TEXT_BYTES,
      maxLiveBytes: task.memoryBytes / 4,
    },
  });
  bash.registerTransformPlugin(liveOutput(task.command));

  try {
    const { stdout, stderr, exitCode, env } = await bash.exec(task.command, { rawScript: true });
    print('stdout', Buffer.from(stdout));
    print('stderr', Buffer.from(stderr));
    // After `exit` or a fatal error, just-bash reports the folder that it started in.
    return { code: exitCode, cwd: env.PWD === cwd ? (scratch.lastFolder ?? cwd) : env.PWD };
  } catch (error) {
    // just-bash lets some refusals of the file system through.
    print('stderr', Buffer.from(`bash: ${(error as Error).message}\n`));
    return { code: 1, cwd: scratch.lastFolder ?? cwd };
  }
}
