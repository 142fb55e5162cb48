import { rmdir, unlink } from 'node:fs/promises';
import { posix } from 'node:path';
import { changed, explain, invalidPath, notFound } from './failures';
import type { Change, FileWriter, Written } from './file-writer';
import { listFolder, type Listing } from './list-folder';
import { OpenFile } from './open-file';
import { namesOf, pathOf } from './path-names';
import { type Bounds, Place } from './place';
import type { Workspace } from './workspace';

export type { Entry, Listing } from './list-folder';

interface FileContext {
  workspace: Workspace;
  bounds: Bounds;
  /** Where relative paths start. */
  cwd: string;
  signal: AbortSignal;
}

/** One agent's workspace, for one command. Paths are as the agent gives them, and failures are `CommandError`s. */
export class AgentFiles {
  constructor(
    private readonly context: FileContext,
    private readonly writer: FileWriter,
  ) {}

  list(path: string, start: number, end: number): Promise<Listing> {
    return this.at(path, (place) => listFolder(this.context.bounds, place, start, end));
  }

  /** The caller closes it. */
  open(path: string): Promise<OpenFile> {
    return this.at(path, (place) => OpenFile.at(place, this.context.signal));
  }

  async read<Value>(path: string, use: (file: OpenFile) => Promise<Value>): Promise<Value> {
    const file = await this.open(path);
    return use(file).finally(() => file.close());
  }

  /** Whole or not at all. It makes the folders above the file. */
  async write(path: string, change: Change): Promise<Written> {
    if (/(?:^|\/)\.{0,2}$/.test(path)) throw invalidPath(`The path "${path}" must end in a file's name.`);
    const { workspace, signal } = this.context;
    return this.inTurn(path, (place) => this.writer.write(workspace, place, change, signal));
  }

  /** Removes a file, an empty folder, or a link but not its target. Gives its full path. */
  delete(path: string): Promise<string> {
    const remove = async ({ path, names, name, entry, folder, parent }: Place) => {
      if (names.length === 0) throw invalidPath('The workspace itself cannot be deleted.');
      if (!parent || !(entry ?? folder)) throw notFound(path);
      await (folder ? rmdir : unlink)(parent.at(name));
      return path;
    };
    return this.inTurn(path, remove, true);
  }

  /** The path is walked again when its turn has come, since the command before may have changed what is there. */
  private inTurn<Value>(path: string, use: (place: Place) => Promise<Value>, keepLink = false) {
    const { workspace, signal } = this.context;
    const useIfSame = (first: Place) => (place: Place) => {
      signal.throwIfAborted();
      if (place.path !== first.path) throw changed(first.path);
      return use(place);
    };
    return this.at(path, (first) => Promise.resolve(first), keepLink).then((first) =>
      this.writer.inTurn(workspace, first, () => this.at(path, useIfSame(first), keepLink)),
    );
  }

  private async at<Value>(path: string, use: (place: Place) => Promise<Value>, keepLink = false) {
    const names = namesOf(path, this.context.cwd);
    let place: Place | undefined;
    try {
      place = await Place.find(this.context.bounds, names, keepLink);
      return await use(place);
    } catch (error) {
      throw explain(error, place?.path ?? posix.normalize(pathOf(names)));
    } finally {
      await place?.release();
    }
  }
}
