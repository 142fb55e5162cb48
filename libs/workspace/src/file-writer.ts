import { KeyedLock, MB } from '@world/common';
import type { ShellSettings } from '@world/config';
import type { Content } from '@world/sdk';
import type { Stats } from 'node:fs';
import { rename } from 'node:fs/promises';
import { changed, isFolder, notPlainFile, tooLarge } from './failures';
import { OpenFile } from './open-file';
import { keyOf } from './path-names';
import type { Place } from './place';
import { costOf, Reservations } from './reservations';
import type { Attributes, Staging } from './staging';
import type { Workspace } from './workspace';

/** A file's new content, or a way to make it from the file as it is. `open` fails if there is none. */
export type Change = Content | ((open: () => Promise<OpenFile>, exists: boolean) => Promise<Content>);

export interface Written {
  /** As the agent sees it, with links resolved. */
  path: string;
  size: number;
}

/** Replaces files in one step, within the limits, and each by one command at a time. */
export class FileWriter {
  private readonly lock = new KeyedLock();
  private readonly reservations: Reservations;

  constructor(
    private readonly limits: ShellSettings,
    private readonly staging: Staging,
  ) {
    this.reservations = new Reservations(limits.workspaceMb);
  }

  /** Runs `task` when no other of this worker's commands is changing the file. */
  inTurn<Value>(workspace: Workspace, place: Place, task: () => Promise<Value>): Promise<Value> {
    return this.lock.run(workspace.path + keyOf(place.names), task);
  }

  /** Call it only inside `inTurn`. */
  async write(workspace: Workspace, place: Place, change: Change, signal: AbortSignal): Promise<Written> {
    if (place.folder) throw isFolder(place.path);
    if (place.entry && !place.entry.isFile()) throw notPlainFile(place.path);
    const isDerived = typeof change === 'function';
    let old: OpenFile | undefined;
    try {
      const open = async () => (old ??= await OpenFile.at(place, signal));
      const content = isDerived ? await change(open, place.entry !== undefined) : change;
      if (content.size > this.limits.fileMb * MB) throw tooLarge(place.path, this.limits.fileMb);

      const move = async (staged: string) => {
        signal.throwIfAborted();
        const parent = await place.makeParent(workspace.owner);
        // What the shell or another worker has written since would be lost.
        if (isDerived && !isSame(old?.stats, await parent.entry(place.name))) throw changed(place.path);
        await rename(staged, parent.at(place.name));
      };
      const options = { ...attributesOf(place.entry, workspace), signal };
      await this.reservations.reserve(workspace, growthOf(place, content.size), (commit) =>
        this.staging.write(content, options, (staged) => commit(() => move(staged))),
      );
      return { path: place.path, size: content.size };
    } finally {
      await old?.close();
    }
  }
}

/** As after any write, the setuid bits are gone. */
function attributesOf(old: Stats | undefined, { owner }: Workspace): Attributes {
  return old ? { owner: { uid: old.uid, gid: old.gid }, mode: old.mode & 0o777 } : { owner };
}

function growthOf({ entry, missingFolders }: Place, size: number): number {
  // A file with holes frees less than its size, and one with another name frees nothing.
  const freed = entry?.nlink === 1 ? costOf(Math.min(entry.size, entry.blocks * 512)) : 0;
  return costOf(size) + missingFolders * costOf(0) - freed;
}

function isSame(a?: Stats, b?: Stats): boolean {
  return a?.ino === b?.ino && a?.size === b?.size && a?.mtimeMs === b?.mtimeMs;
}
