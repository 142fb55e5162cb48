import { entryAt } from '@world/workspace';
import {
  ReadWriteFs,
  type CpOptions,
  type CreateExclusiveOptions,
  type FileContent,
  type MkdirOptions,
  type RmOptions,
} from 'just-bash';
import { lchown } from 'node:fs/promises';
import { join, posix } from 'node:path';
import type { Execution } from '../sandbox';
import { toBytes, type WriteOptions } from './scratch-fs';

type Rules = Pick<Execution, 'workspace' | 'maxFileBytes'> & { hidden: string[] };

/** One spelling for all that a disk may take as the same path, ending in a slash. */
const keyOf = (path: string) =>
  posix.join('/', path.replaceAll('\\', '/'), '/').normalize('NFKC').toLowerCase();

/**
 * The real workspace, with its size limit, its owner and its hidden paths. The base class keeps within the folder
 * and follows no link, so a path's spelling says which file it is.
 */
export class WorkspaceFs extends ReadWriteFs {
  private readonly hidden: string[];

  constructor(
    private readonly rules: Rules,
    maxFileReadSize: number,
  ) {
    super({ root: rules.workspace.path, maxFileReadSize, allowSymlinks: false });
    this.hidden = rules.hidden.map(keyOf);
  }

  /** Every way to read a file comes through here. */
  override async readFileBuffer(path: string): Promise<Uint8Array> {
    this.requireVisible(path);
    return super.readFileBuffer(path);
  }

  /** As does every way to list a folder. */
  override async readdirWithFileTypes(path: string) {
    if (this.isHidden(path)) return [];
    const entries = await super.readdirWithFileTypes(path);
    return entries.filter(({ name }) => !this.isHidden(posix.join(path, name)));
  }

  override getAllPaths(): string[] {
    return super.getAllPaths().filter((path) => !this.isHidden(path));
  }

  override async writeFile(path: string, content: FileContent, options?: WriteOptions): Promise<void> {
    const bytes = toBytes(content, options);
    this.requireRoom(path, bytes.length);
    await this.change(path, () => super.writeFile(path, bytes));
  }

  override async appendFile(path: string, content: FileContent, options?: WriteOptions): Promise<void> {
    const bytes = toBytes(content, options);
    if (bytes.length > 0) this.requireRoom(path, (this.entry(path)?.size ?? 0) + bytes.length);
    await this.change(path, () => super.appendFile(path, bytes));
  }

  override mkdir(path: string, options?: MkdirOptions): Promise<void> {
    return this.change(path, () => super.mkdir(path, options));
  }

  override createExclusive(path: string, options: CreateExclusiveOptions): Promise<void> {
    return this.change(path, () => super.createExclusive(path, options));
  }

  override async chmod(path: string, mode: number): Promise<void> {
    // No setuid, as the owner can do more than the agent; and no locking us out of finding what to hide.
    const safeMode = (mode & 0o777) | (this.holdsHidden(path) ? 0o700 : 0);
    await this.change(path, () => super.chmod(path, safeMode));
  }

  override utimes(path: string, atime: Date, mtime: Date): Promise<void> {
    return this.change(path, () => super.utimes(path, atime, mtime));
  }

  override async link(existing: string, path: string): Promise<void> {
    this.requireVisible(existing);
    await this.change(path, () => super.link(existing, path));
  }

  override async rm(path: string, options?: RmOptions): Promise<void> {
    this.requireMovable(path);
    // The base class cannot remove a folder unless it is told to remove its contents too.
    const isFolder = !options?.recursive && (await this.stat(path).catch(() => undefined))?.isDirectory;
    if (isFolder && (await super.readdirWithFileTypes(path)).length > 0) {
      throw new Error(`ENOTEMPTY: directory not empty, '${path}'`);
    }
    await super.rm(path, isFolder ? { recursive: true } : options);
  }

  override async mv(from: string, to: string): Promise<void> {
    this.requireMovable(from);
    this.requireMovable(to);
    await this.mkdir(posix.dirname(to), { recursive: true });
    await super.mv(from, to);
  }

  /** File by file, so that each is checked. */
  override async cp(from: string, to: string, options?: CpOptions): Promise<void> {
    this.requireVisible(from);
    const source = await this.lstat(from);
    if (!source.isDirectory) {
      this.requireRoom(to, source.size);
      return this.change(to, () => super.cp(from, to));
    }
    if (!options?.recursive) throw new Error(`EISDIR: is a directory, cp '${from}'`);
    if (keyOf(to).startsWith(keyOf(from))) throw new Error(`EINVAL: cannot copy '${from}' into itself`);
    await this.mkdir(to, { recursive: true });
    for (const name of await this.readdir(from)) {
      await this.cp(posix.join(from, name), posix.join(to, name), options);
    }
  }

  /** Makes a change at `path`, and gives whatever that created to the workspace's owner. */
  private async change(path: string, action: () => Promise<void>): Promise<void> {
    this.requireVisible(path);
    const { owner } = this.rules.workspace;
    if (!owner) return action();
    const before = lineageOf(path).map((step) => [step, this.entry(step)?.ino] as const);
    await action();
    for (const [step, inode] of before) {
      // Some volumes have no owners.
      if (this.entry(step)?.ino !== inode) {
        await lchown(this.onHost(step), owner.uid, owner.gid).catch(() => undefined);
      }
    }
  }

  private isHidden(path: string): boolean {
    return this.hidden.some((hidden) => keyOf(path).startsWith(hidden));
  }

  private requireVisible(path: string): void {
    if (this.isHidden(path)) throw new Error(`EACCES: permission denied, '${path}'`);
  }

  /** The workspace itself, or a folder with something hidden in it. */
  private holdsHidden(path: string): boolean {
    return ['/', ...this.hidden].some((kept) => kept.startsWith(keyOf(path)));
  }

  private requireMovable(path: string): void {
    this.requireVisible(path);
    if (this.holdsHidden(path)) throw new Error(`EBUSY: resource busy, '${path}'`);
  }

  private requireRoom(path: string, bytes: number): void {
    if (bytes > this.rules.maxFileBytes) throw new Error(`EFBIG: file too large, '${path}'`);
  }

  private entry(path: string) {
    return entryAt(this.onHost(path));
  }

  private onHost(path: string): string {
    return join(this.rules.workspace.path, posix.join('/', path));
  }
}

/** A path and the folders above it. */
function lineageOf(path: string): string[] {
  const parent = posix.dirname(path);
  return parent === path ? [] : [path, ...lineageOf(parent)];
}
