/** The parts of WebAssembly and of Emscripten's runtime that are used here. */

/** TypeScript declares it only among the browser's types. */
export const { WebAssembly } = globalThis as unknown as {
  WebAssembly: {
    compile: (bytes: Uint8Array) => Promise<object>;
    Instance: new (module: object, imports: object) => object;
  };
};

export const ERRNO = {
  EACCES: 2,
  EBUSY: 10,
  EEXIST: 20,
  EFBIG: 22,
  EINVAL: 28,
  EIO: 29,
  EISDIR: 31,
  ENOENT: 44,
  ENOMEM: 48,
  ENOSPC: 51,
  ENOTDIR: 54,
  ENOTEMPTY: 55,
  ENOTSUP: 138,
  EPERM: 63,
  EPIPE: 64,
  EROFS: 69,
} as const;

/** Emscripten makes a system call fail with the number of any error that has this name. */
export class ErrnoError extends Error {
  override readonly name = 'ErrnoError';
  readonly errno: number;

  constructor(code: keyof typeof ERRNO) {
    super(code);
    this.errno = ERRNO[code];
  }
}

export interface FsNode {
  id: number;
  name: string;
  mode: number;
  parent: FsNode;
  node_ops: Record<string, unknown>;
  stream_ops: Record<string, unknown>;
}

export interface FsStream {
  node: FsNode;
  flags: number;
  position: number;
}

export interface Fs {
  root: FsNode;
  createNode(parent: FsNode | null, name: string, mode: number, device: number): FsNode;
  destroyNode(node: FsNode): void;
  lookupNode(parent: FsNode, name: string): FsNode;
  lookupPath(path: string): { node: FsNode };
  getPath(node: FsNode): string;
  isDir(mode: number): boolean;
  mkdirTree(path: string): void;
  mount(type: { mount(): FsNode }, options: object, path: string): void;
  writeFile(path: string, bytes: Uint8Array, options: { canOwn: boolean }): void;
  makedev(major: number, minor: number): number;
  registerDevice(device: number, operations: object): void;
  mkdev(path: string, device: number): void;
  unlink(path: string): void;
  chdir(path: string): void;
}

export type Imports = Record<string, (...args: number[]) => number | boolean>;

export interface Runtime {
  FS: Fs;
  ENV: Record<string, string>;
  callMain(args: string[]): number;
}

export type CreateRuntime = (options: {
  thisProgram: string;
  noInitialRun: boolean;
  preRun: (runtime: Runtime) => void;
  printErr: (line: string) => void;
  instantiateWasm: (imports: { env: Imports }, done: (instance: object) => void) => void;
}) => Promise<Runtime>;

/** A copy of part of Python's memory, which is a signed view. */
export function copyOut(memory: Int8Array, offset: number, length: number): Uint8Array {
  return new Uint8Array(memory.buffer, memory.byteOffset + offset, length).slice();
}
