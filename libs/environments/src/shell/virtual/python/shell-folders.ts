import type { CallShell, PythonTask } from './calls';
import { copyOut, ErrnoError, type Fs, type FsNode, type FsStream } from './emscripten';
import { OpenFile, type FileRules } from './open-file';

const FOLDER = 0o40000;
const FILE = 0o100000;
const PERMISSIONS = 0o777;
/** Emscripten applies none. */
const UMASK = 0o022;
/** Python sizes its buffers by this, and each write is a call to another thread. */
const BLOCK_BYTES = 256 * 1024;

/** Shows Python the shell's folders, under the same paths. */
export function mountShellFolders(fs: Fs, task: PythonTask, callShell: CallShell): void {
  const rules: FileRules = { callShell, maxFileBytes: task.maxFileBytes, freeBytes: task.openBytes };
  const files = new Map<FsNode, OpenFile>();
  const pathOf = (node: FsNode, name?: string) => fs.getPath(node) + (name ? `/${name}` : '');
  const fileOf = ({ node }: FsStream) => files.get(node)!;

  function createNode(parent: FsNode | null, name: string, mode: number): FsNode {
    const stream_ops = fs.isDir(mode) ? { llseek } : streamOperations;
    return Object.assign(fs.createNode(parent, name, mode, 0), { node_ops: nodeOperations, stream_ops });
  }

  function open({ node }: Pick<FsStream, 'node'>): OpenFile {
    const file =
      files.get(node) ?? new OpenFile(rules, () => pathOf(node), callShell('stat', pathOf(node)).size);
    files.set(node, file);
    file.users++;
    return file;
  }

  function close({ node }: Pick<FsStream, 'node'>): void {
    const file = files.get(node)!;
    if (--file.users > 0) return;
    files.delete(node);
    file.close();
  }

  function llseek(stream: FsStream, offset: number, whence: number): number {
    const position = offset + [0, stream.position, files.get(stream.node)?.size ?? 0][whence]!;
    if (!(position >= 0)) throw new ErrnoError('EINVAL');
    return position;
  }

  function attributesOf(node: FsNode, size: number, mtime: Date) {
    const times = { atime: mtime, mtime, ctime: mtime };
    const blocks = { blksize: BLOCK_BYTES, blocks: Math.ceil(size / 512) };
    return {
      dev: 1,
      ino: node.id,
      mode: node.mode,
      nlink: 1,
      uid: 0,
      gid: 0,
      rdev: 0,
      size,
      ...times,
      ...blocks,
    };
  }

  function findNode(parent: FsNode, name: string): FsNode | undefined {
    try {
      return fs.lookupNode(parent, name);
    } catch {
      return undefined;
    }
  }

  const nodeOperations = {
    lookup(parent: FsNode, name: string) {
      const { isDirectory, mode } = callShell('stat', pathOf(parent, name));
      return createNode(parent, name, (isDirectory ? FOLDER : FILE) | (mode & PERMISSIONS));
    },
    getattr(node: FsNode) {
      const file = files.get(node);
      if (file?.isDeleted) return attributesOf(node, file.size, new Date());
      const { size, mtime } = callShell('stat', pathOf(node));
      return attributesOf(node, file?.size ?? size, mtime);
    },
    setattr(node: FsNode, { mode, size, mtime }: { mode?: number; size?: number; mtime?: number | null }) {
      if (mode !== undefined) {
        callShell('chmod', pathOf(node), mode & PERMISSIONS & ~UMASK);
        node.mode = mode & ~UMASK;
      }
      if (size !== undefined) {
        const file = open({ node });
        try {
          file.truncate(size);
        } finally {
          close({ node });
        }
      } else if (typeof mtime === 'number') callShell('touch', pathOf(node), new Date(mtime));
    },
    mknod(parent: FsNode, name: string, mode: number) {
      if (fs.isDir(mode)) callShell('mkdir', pathOf(parent, name));
      else callShell('write', pathOf(parent, name), new Uint8Array());
      return createNode(parent, name, mode);
    },
    rename(node: FsNode, parent: FsNode, name: string) {
      const replaced = findNode(parent, name);
      if (replaced && fs.isDir(replaced.mode)) callShell('remove', pathOf(replaced));
      if (replaced) files.get(replaced)?.keepAfterDeletion();
      callShell('move', pathOf(node), pathOf(parent, name));
      if (replaced) fs.destroyNode(replaced);
      node.name = name;
    },
    unlink(parent: FsNode, name: string) {
      files.get(fs.lookupNode(parent, name))?.keepAfterDeletion();
      callShell('remove', pathOf(parent, name));
    },
    rmdir: (parent: FsNode, name: string) => callShell('remove', pathOf(parent, name)),
    readdir: (node: FsNode) => ['.', '..', ...callShell('list', pathOf(node))],
  };

  const streamOperations = {
    open,
    dup: open,
    close,
    llseek,
    fsync: (stream: FsStream) => (fileOf(stream).save(), 0),
    read(stream: FsStream, memory: Int8Array, offset: number, length: number, position: number) {
      const bytes = fileOf(stream).read(position, length);
      memory.set(bytes, offset);
      return bytes.length;
    },
    write(stream: FsStream, memory: Int8Array, offset: number, length: number, position: number) {
      fileOf(stream).write(position, copyOut(memory, offset, length));
      return length;
    },
  };

  for (const folder of task.folders) {
    fs.mkdirTree(folder);
    fs.mount({ mount: () => createNode(null, '/', FOLDER | PERMISSIONS) }, {}, folder);
  }
}
