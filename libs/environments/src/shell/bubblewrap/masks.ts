import { entryAt, HOME } from '@world/workspace';
import { statSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { randomUUID } from 'node:crypto';
import { HostShell } from './host-shell';
import { shellQuote } from './programs';

/** Bubblewrap's arguments to put something empty and unchangeable over a file or folder. */
export function cover(hostPath: string, at: string): string[] {
  return entryAt(hostPath)?.isDirectory()
    ? ['--tmpfs', at, '--remount-ro', at]
    : ['--ro-bind', '/dev/null', at];
}

/**
 * Hides paths of a borrowed folder under mounts, while commands run. A mount needs something to lie on, and cannot lie
 * on a link, so an empty folder stands in for whatever is missing or is a link. A shell on the host takes these away
 * again, even if this process is killed. It also locks the folder: taking away a stand-in would lift the mount on it
 * in every other sandbox.
 */
export class Masks {
  private keeper?: HostShell;
  private paths: string[] = [];
  private undo = ':';

  private constructor(private readonly folder: string) {}

  /** Waits for the lock, and only then asks what to hide. */
  static async raise(folder: string, findPaths: () => string[], signal: AbortSignal): Promise<Masks> {
    const masks = new Masks(folder);
    try {
      await masks.lockAndCover(findPaths, signal);
      return masks;
    } catch (error) {
      await masks.lower();
      throw error;
    }
  }

  private async lockAndCover(findPaths: () => string[], signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    const keeper = (this.keeper = new HostShell('flock', [this.folder]));
    const giveUp = () => keeper.kill();
    signal.addEventListener('abort', giveUp);
    await keeper.run(':').finally(() => signal.removeEventListener('abort', giveUp));
    this.paths = findPaths();
    const standIns = this.paths.flatMap((path) => standInFor(path) ?? []);
    this.undo = [...standIns.map(({ remove }) => remove), ':'].join('; ');
    // When this process is killed its sandboxes die too, but not in the same instant.
    await keeper.run(`trap '' PIPE; trap ${shellQuote(`sleep 1; ${this.undo}`)} EXIT`);
    await keeper.run([...standIns.map(({ make }) => make), ':'].join(' && '));
  }

  /** `source` is where bubblewrap finds the folder. */
  arguments(source: string): string[] {
    const names = this.paths.map((path) => relative(this.folder, path));
    // A mount point cannot be renamed, so the agent cannot move a parent away and build its own in its place.
    const parents = [...new Set(names.flatMap(parentsOf))];
    return [
      ...parents.flatMap((name) => ['--bind', join(source, name), join(HOME, name)]),
      ...names.flatMap((name) => cover(join(this.folder, name), join(HOME, name))),
    ];
  }

  async lower(): Promise<void> {
    // If the keeper has ended, its trap has done this.
    await this.keeper?.run(`trap - EXIT; ${this.undo}`).catch(() => undefined);
    await this.keeper?.close();
  }
}

/** Outermost first. */
function parentsOf(name: string): string[] {
  const parent = dirname(name);
  return parent === '.' ? [] : [...parentsOf(parent), parent];
}

function standInFor(path: string): { make: string; remove: string } | undefined {
  const entry = entryAt(path);
  if (entry && !entry.isSymbolicLink()) return undefined;
  const [place, parent, aside] = [path, dirname(path), `${path}.${randomUUID()}`].map(shellQuote);
  const kept = shellQuote(join(path, 'original-link'));
  // The agent may have made the parent read-only, to keep the stand-in there.
  const mode = (statSync(dirname(path)).mode & 0o7777).toString(8);
  const unlock = `[ -w ${parent} ] && [ -x ${parent} ] || chmod ${mode} ${parent}`;
  if (!entry) return { make: `mkdir -m 700 ${place}`, remove: `${unlock}; rmdir ${place}` };
  return {
    make: `mv -T ${place} ${aside} && mkdir -m 700 ${place} && mv -T ${aside} ${kept}`,
    remove: `${unlock}; mv -T ${kept} ${aside}; rmdir ${place}; mv -T ${aside} ${place}`,
  };
}
