import type { MessagePort } from 'node:worker_threads';
import type { StreamName } from '../../sandbox';

/** One run of Python, as its thread gets it. */
export interface PythonTask {
  args: string[];
  env: Record<string, string>;
  cwd: string;
  /** The shell's top folders, such as `/workspace`. */
  folders: string[];
  /** Where the build of CPython is. */
  buildFolder: string;
  /** Its compiled module. */
  wasm: object;
  heapBytes: number;
  /** For the content of all open files together. */
  openBytes: number;
  maxFileBytes: number;
  port: MessagePort;
  /** Set to 1 when an answer is on the port. */
  answered: Int32Array;
}

export interface Entry {
  isDirectory: boolean;
  mode: number;
  size: number;
  mtime: Date;
}

/** All that Python can do outside its own memory. The shell's thread does it, under the shell's rules. */
export interface ShellCalls {
  stdin(): Uint8Array;
  print(stream: StreamName, bytes: Uint8Array): Promise<void>;
  stat(path: string): Promise<Entry>;
  list(path: string): Promise<string[]>;
  read(path: string): Promise<Uint8Array>;
  write(path: string, bytes: Uint8Array): Promise<void>;
  append(path: string, bytes: Uint8Array): Promise<void>;
  mkdir(path: string): Promise<void>;
  remove(path: string): Promise<void>;
  move(from: string, to: string): Promise<void>;
  chmod(path: string, mode: number): Promise<void>;
  touch(path: string, mtime: Date): Promise<void>;
}

/** Makes one of those calls and waits for it. A failure is thrown as Emscripten's error, which Python sees as `OSError`. */
export type CallShell = <Name extends keyof ShellCalls>(
  name: Name,
  ...args: Parameters<ShellCalls[Name]>
) => Awaited<ReturnType<ShellCalls[Name]>>;
