import { MB } from '@world/common';
import {
  defineCommand,
  type Command,
  type CommandContext,
  type ExecResult,
  type IFileSystem,
} from 'just-bash';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { MessageChannel, Worker } from 'node:worker_threads';
import { mendText } from '../bytes';
import type { HostLink } from '../host-link';
import { inputOf } from '../input';
import { ON_SCREEN } from '../live-output';
import { Peer } from '../peer';
import type { Task } from '../task';
import type { PythonTask, ShellCalls } from './calls';
import { WebAssembly } from './emscripten';
import { HeldOutput, ScreenOutput } from './output';
import { variablesOf } from './variables';

const BUILD_FOLDER = join(require.resolve('just-bash'), '../../../vendor/cpython-emscripten');
/** Python has its own. */
const SYSTEM_FOLDERS = ['dev', 'lib', 'proc'];
/** Only Emscripten's own bookkeeping is on the JavaScript heap. */
const THREAD_LIMITS = { maxOldGenerationSizeMb: 64, stackSizeMb: 64 };

let compiling: Promise<object> | undefined;

/**
 * Runs the build of CPython that comes with just-bash. Its own `python3` command is not used: that indents the lines
 * of a script's strings, mangles binary output, empties a file over 8 MB that is appended to, and has no memory limit.
 */
export function pythonCommands(task: Task, fs: IFileSystem, host: HostLink): Command[] {
  // One at a time, even under `xargs -P`, so that the memory limit holds for all of them.
  let last: Promise<unknown> = Promise.resolve();
  const execute = (args: string[], context: CommandContext): Promise<ExecResult> => {
    const result = last.then(() => run(args, context));
    last = result.catch(() => undefined);
    return result;
  };

  async function run(args: string[], context: CommandContext): Promise<ExecResult> {
    const output = context.env.has(ON_SCREEN) ? new ScreenOutput(host) : new HeldOutput();
    const folders = (await fs.readdir('/')).filter((name) => !SYSTEM_FOLDERS.includes(name));
    const exitCode = await runInThread(
      {
        args: args.map((word) => mendText(word, task.command)),
        env: variablesOf(context),
        cwd: context.cwd,
        folders: [...folders.map((name) => `/${name}`), '/dev/fd'],
        buildFolder: BUILD_FOLDER,
        wasm: await (compiling ??= readFile(join(BUILD_FOLDER, 'python.wasm')).then(WebAssembly.compile)),
        heapBytes: Math.min(task.memoryBytes * 0.75, 512 * MB),
        openBytes: task.memoryBytes / 4,
        maxFileBytes: Math.max(task.maxFileBytes, task.scratchBytes),
      },
      { ...fileCalls(fs), print: output.print, stdin: () => inputOf(context) },
      context.signal,
    );
    return output.result(exitCode);
  }

  return ['python3', 'python'].map((name) => defineCommand(name, execute));
}

/** The thread is a child of this one, so it ends with it at the time limit. */
async function runInThread(
  task: Omit<PythonTask, 'port' | 'answered'>,
  calls: ShellCalls,
  signal?: AbortSignal,
): Promise<number> {
  const { port1, port2: port } = new MessageChannel();
  const answered = new Int32Array(new SharedArrayBuffer(4));
  const python = new Peer(port1, calls, () => {
    Atomics.store(answered, 0, 1);
    Atomics.notify(answered, 0);
  });
  const thread = new Worker(join(__dirname, 'python.thread.js'), {
    workerData: { ...task, port, answered } satisfies PythonTask,
    transferList: [port],
    env: {},
    resourceLimits: THREAD_LIMITS,
  });
  try {
    const [code] = (await once(thread, 'exit', { signal })) as [number];
    return code;
  } finally {
    await thread.terminate();
    python.close();
  }
}

function fileCalls(fs: IFileSystem): Omit<ShellCalls, 'print' | 'stdin'> {
  return {
    stat: (path) => fs.stat(path),
    list: (path) => fs.readdir(path),
    read: (path) => fs.readFileBuffer(path),
    write: (path, bytes) => fs.writeFile(path, bytes),
    append: (path, bytes) => fs.appendFile(path, bytes),
    mkdir: (path) => fs.mkdir(path),
    remove: (path) => fs.rm(path),
    move: (from, to) => fs.mv(from, to),
    chmod: (path, mode) => fs.chmod(path, mode),
    touch: (path, mtime) => fs.utimes(path, mtime, mtime),
  };
}
