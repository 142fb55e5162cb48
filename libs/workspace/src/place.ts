import type { Stats } from 'node:fs';
import { mkdir, readlink } from 'node:fs/promises';
import { sep } from 'node:path';
import { MAX_DEPTH } from './disk-usage';
import { changed, codeOf, invalidPath, leadsOut, notFolder } from './failures';
import { Folder } from './folder';
import { keyOf, namesOfTarget, pathOf, requireValidName } from './path-names';
import type { Owner } from './workspace';

const MAX_LINKS = 40;

export interface Bounds {
  /** The workspace's folder on the host. */
  root: string;
  /** The keys of the paths that may be neither read nor changed. */
  hidden: readonly string[];
}

export const isHidden = ({ hidden }: Bounds, names: readonly string[]): boolean =>
  hidden.some((key) => keyOf(names).startsWith(key));

/**
 * Where a path leads. The system is never given more than one name at a time, and follows no link: we read each link
 * and walk on ourselves, so nothing that a sandbox does meanwhile can lead out.
 */
export class Place {
  /** From the workspace on, with no link or `..` among them. */
  readonly names: string[] = [];
  /** What is there, if anything, unless it is the workspace itself. */
  entry?: Stats;
  /** The workspace, and the folder of each name for as far as there are folders. */
  private readonly folders: Folder[] = [];

  private constructor(private readonly bounds: Bounds) {}

  /** The caller releases it. With `keepLink`, a link at the end is the place itself. */
  static async find(bounds: Bounds, names: readonly string[], keepLink = false): Promise<Place> {
    const place = new Place(bounds);
    try {
      place.folders.push(await Folder.hold(bounds.root));
      await place.walk(names, keepLink);
      return place;
    } catch (error) {
      await place.release();
      throw error;
    }
  }

  /** As the agent sees it. */
  get path(): string {
    return pathOf(this.names);
  }

  /** The place itself, if it is a folder. */
  get folder(): Folder | undefined {
    return this.folders[this.names.length];
  }

  /** The folder that it is in, if that exists. */
  get parent(): Folder | undefined {
    return this.folders[this.names.length - 1];
  }

  get name(): string {
    return this.names.at(-1) ?? '';
  }

  get missingFolders(): number {
    return Math.max(0, this.names.length - this.folders.length);
  }

  async makeParent(owner?: Owner): Promise<Folder> {
    while (!this.parent) {
      const [above, name] = [this.folders.at(-1)!, this.names[this.folders.length - 1]!];
      const isNew = await mkdir(above.at(name)).then(
        () => true,
        (error: Error) => (codeOf(error) === 'EEXIST' ? false : Promise.reject(error)),
      );
      if (!(await above.entry(name))?.isDirectory()) throw changed(this.path);
      const folder = await Folder.hold(above.at(name));
      this.folders.push(folder);
      // Some volumes have no owners.
      if (isNew && owner) await folder.handle?.chown(owner.uid, owner.gid).catch(() => undefined);
    }
    return this.parent;
  }

  release(): Promise<void> {
    return this.keepFolders(0);
  }

  private async walk(given: readonly string[], keepLink: boolean): Promise<void> {
    const ahead = [...given];
    for (let links = 0; ahead.length > 0;) {
      const name = ahead.shift()!;
      if (this.entry && !this.folder) throw notFolder(this.path);
      if (name === '..') {
        if (this.names.length === 0) throw leadsOut(pathOf(given));
        await this.backTo(this.names.length - 1);
        continue;
      }
      await this.enter(name);
      if (!this.entry?.isSymbolicLink() || (keepLink && ahead.length === 0)) continue;

      if (++links > MAX_LINKS) throw invalidPath(`${pathOf(given)} is a loop of links.`);
      const target = (await readlink(this.parent!.at(name))).replaceAll(sep, '/');
      const names = namesOfTarget(target);
      if (!names) throw leadsOut(`The link ${this.path}`);
      await this.backTo(target.startsWith('/') ? 0 : this.names.length - 1);
      ahead.unshift(...names);
    }
  }

  private async enter(name: string): Promise<void> {
    requireValidName(name);
    if (this.names.push(name) > MAX_DEPTH) throw invalidPath(`A path has at most ${MAX_DEPTH} parts.`);
    if (isHidden(this.bounds, this.names)) {
      throw invalidPath(`${this.path} is protected, since World Interface itself loads it.`);
    }
    this.entry = await this.parent?.entry(name);
    if (this.entry?.isDirectory()) this.folders.push(await Folder.hold(this.parent!.at(name)));
  }

  private async backTo(depth: number): Promise<void> {
    this.names.length = depth;
    this.entry = undefined;
    await this.keepFolders(depth + 1);
  }

  private async keepFolders(count: number): Promise<void> {
    await Promise.all(this.folders.splice(count).map((folder) => folder.release()));
  }
}
