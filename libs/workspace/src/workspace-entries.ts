import { isUtf8 } from 'node:buffer';
import type { Stats } from 'node:fs';
import { lstat, readdir, readlink } from 'node:fs/promises';
import { MAX_DEPTH } from './disk-usage';
import { codeOf, explain } from './failures';
import { Folder } from './folder';
import { OpenFile } from './open-file';
import { jsonLines, type TarEntry } from './tar';
import type { Workspace } from './workspace';

const TOP = 'workspace';

/** Gives a workspace as entries of a tar, following no link. `workspace-remarks.jsonl` names all that is not as on disk. */
export async function* workspaceEntries(workspace: Workspace, signal: AbortSignal): AsyncGenerator<TarEntry> {
  const remarks: { path: string; remark: string }[] = [];
  const remark = (path: string, text: string) => void remarks.push({ path, remark: text });

  async function* visit(place: Buffer, name: string, depth: number): AsyncGenerator<TarEntry> {
    signal.throwIfAborted();
    try {
      const stats = await lstat(place);
      if (stats.isFile()) {
        const file = await OpenFile.named(`/${name}`, place, signal);
        try {
          yield { ...headerOf(name, file.stats), size: file.size, bytes: file.chunks() };
        } finally {
          await file.close();
        }
      } else if (stats.isSymbolicLink()) {
        const target = await readlink(place, 'buffer');
        if (!isUtf8(target)) remark(name, 'Its target is not UTF-8, so bytes of it are written as %XX.');
        yield { ...headerOf(name, stats), type: 'symlink', linkname: textOf(target) };
      } else if (!stats.isDirectory()) remark(name, 'Left out: it is a pipe, socket or device.');
      else if (depth > MAX_DEPTH) remark(name, `Left out: it is more than ${MAX_DEPTH} folders deep.`);
      else {
        yield { ...headerOf(`${name}/`, stats), type: 'directory' };
        yield* visitFolder(place, name, depth);
      }
    } catch (error) {
      if (codeOf(error) === 'EACCES') {
        remark(name, 'Left out: its permissions do not let the worker read it.');
      }
      // What the agent has just removed is no longer its data.
      else if (codeOf(error) !== 'ENOENT') throw explain(error, `/${name}`);
    }
  }

  async function* visitFolder(place: Buffer, path: string, depth: number): AsyncGenerator<TarEntry> {
    const folder = await Folder.hold(place);
    try {
      const names = (await readdir(folder.path, 'buffer')).sort((a, b) => a.compare(b));
      const taken = new Set(names.filter((name) => isUtf8(name)).map(String));
      for (const name of names) {
        let text = textOf(name);
        if (!isUtf8(name)) {
          while (taken.has(text)) text += '~';
          taken.add(text);
          remark(`${path}/${text}`, 'Its name is not UTF-8, so bytes of it are written as %XX.');
        }
        yield* visit(folder.atBytes(name), `${path}/${text}`, depth + 1);
      }
    } finally {
      await folder.release();
    }
  }

  if (workspace.isBorrowed) {
    remark(TOP, 'Left out: it is a folder of your own, which was only lent to the agent.');
  } else yield* visit(Buffer.from(workspace.path), TOP, 0);
  if (remarks.length > 0) yield* jsonLines('workspace-remarks', remarks);
}

/** Whoever unpacks it can read everything, and gets no setuid program. */
function headerOf(name: string, stats: Stats): TarEntry {
  return { name, mode: (stats.mode & 0o777) | (stats.isDirectory() ? 0o700 : 0o600), mtime: stats.mtime };
}

function textOf(name: Buffer): string {
  if (isUtf8(name)) return name.toString();
  return name
    .toString('latin1')
    .replace(/[%\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);
}
