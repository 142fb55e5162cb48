import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { receiveMessageOnPort, workerData } from 'node:worker_threads';
import type { StreamName } from '../../sandbox';
import type { Answer, Request } from '../peer';
import type { CallShell, PythonTask } from './calls';
import {
  copyOut,
  ERRNO,
  ErrnoError,
  WebAssembly,
  type CreateRuntime,
  type Fs,
  type Imports,
} from './emscripten';
import { mountShellFolders } from './shell-folders';

const LIBRARY = '/lib/python313.zip';
/** The build lacks this module, without which `sysconfig` and `zoneinfo` fail. */
const BUILD_SETTINGS = '/lib/python3.13/_sysconfigdata__emscripten_wasm32-emscripten.py';
/** What the build says of itself at every start and end. */
const NOISE = /^(Could not find platform|LLVM Profile Error)/;
/** A wait status for "command not found". */
const NOT_FOUND = 127 << 8;
/** How far Python's output may run ahead of its reader. */
const UNTAKEN = { writes: 256, bytes: 64 * 1024 };

const task = workerData as PythonTask;

const callShell: CallShell = (name, ...args) => {
  task.port.postMessage({ id: 0, name, args } satisfies Request);
  while (Atomics.exchange(task.answered, 0, 0) === 0) Atomics.wait(task.answered, 0, 0);
  const { value, error } = receiveMessageOnPort(task.port)!.message as Answer;
  if (error === undefined) return value as never;
  const code = /\bE[A-Z]+\b/.exec(error)?.[0] ?? '';
  throw new ErrnoError(code in ERRNO ? (code as keyof typeof ERRNO) : 'EIO');
};

let untaken = { writes: 0, bytes: 0 };

/** Waiting for each small write would make a loop of `print` many times slower. */
function print(stream: StreamName, bytes: Uint8Array): void {
  if (++untaken.writes < UNTAKEN.writes && (untaken.bytes += bytes.length) < UNTAKEN.bytes) {
    return task.port.postMessage({ name: 'print', args: [stream, bytes] } satisfies Request);
  }
  untaken = { writes: 0, bytes: 0 };
  callShell('print', stream, bytes);
}

const complain = (line: string) => print('stderr', new TextEncoder().encode(`${line}\n`));

/** WebAssembly reaches nothing but its imports, so this is where Python is confined. */
function confine(imports: Imports): void {
  const { emscripten_resize_heap: resize, emscripten_get_now: now } = imports;
  Object.assign(imports, {
    __syscall_socket: () => -ERRNO.ENOTSUP,
    // Its buffer would have no limit.
    __syscall_pipe: () => -ERRNO.ENOTSUP,
    _emscripten_system: () => (complain('python3: os.system is not available in this sandbox'), NOT_FOUND),
    emscripten_resize_heap: (bytes) => bytes >>> 0 <= task.heapBytes && resize!(bytes),
    // `time.sleep` asks for this clock in a loop, which would keep a core busy.
    emscripten_get_now: () => (Atomics.wait(task.answered, 0, 0, 1), now!()),
  } satisfies Imports);
}

/** Emscripten's own streams would use the process's input, and take the output for lines of text. */
function connectStreams(fs: Fs): void {
  let input: Uint8Array | undefined;
  const read = (_: unknown, memory: Int8Array, offset: number, length: number) => {
    const part = (input ??= callShell('stdin')).subarray(0, length);
    memory.set(part, offset);
    input = input.subarray(part.length);
    return part.length;
  };
  const writeTo = (stream: StreamName) => (_: unknown, memory: Int8Array, offset: number, length: number) => {
    const bytes = copyOut(memory, offset, length);
    const isNoise = stream === 'stderr' && NOISE.test(Buffer.from(bytes.subarray(0, 40)).toString());
    if (length > 0 && !isNoise) print(stream, bytes);
    return length;
  };
  // The standard streams are opened on these two.
  fs.registerDevice(fs.makedev(5, 0), { read, write: writeTo('stdout') });
  fs.registerDevice(fs.makedev(6, 0), { write: writeTo('stderr') });
}

/** What is not the shell's lives in memory that no limit covers. */
function makeReadOnly(fs: Fs): void {
  const refuse = () => {
    throw new ErrnoError('EROFS');
  };
  // All its folders share one table of operations, and so do all its files.
  const file = fs.lookupPath(LIBRARY).node;
  Object.assign(fs.root.node_ops, {
    mknod: refuse,
    symlink: refuse,
    rename: refuse,
    unlink: refuse,
    rmdir: refuse,
  });
  Object.assign(file.node_ops, { setattr: refuse });
  Object.assign(file.stream_ops, { write: refuse, msync: refuse });
}

async function main(): Promise<number> {
  const createRuntime = createRequire(__filename)(join(task.buildFolder, 'python.cjs')) as CreateRuntime;
  const runtime = await createRuntime({
    thisProgram: '/usr/bin/python3',
    noInitialRun: true,
    printErr: complain,
    instantiateWasm(imports, done) {
      confine(imports.env);
      done(new WebAssembly.Instance(task.wasm, imports));
    },
    preRun({ FS, ENV }) {
      Object.assign(ENV, task.env);
      FS.mkdirTree('/lib/python3.13/lib-dynload');
      FS.writeFile(LIBRARY, readFileSync(join(task.buildFolder, 'python313.zip')), { canOwn: true });
      FS.writeFile(BUILD_SETTINGS, Buffer.from("build_time_vars = {'TZPATH': ''}"), { canOwn: false });
      connectStreams(FS);
    },
  });
  mountShellFolders(runtime.FS, task, callShell);
  makeReadOnly(runtime.FS);
  runtime.FS.chdir(task.cwd);
  return runtime.callMain(task.args);
}

main().then(
  (code) => process.exit(code),
  (error: Error) => {
    complain(`python3: ${error.message}`);
    process.exit(1);
  },
);
