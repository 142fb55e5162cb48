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
 * Hides paths of a borrowed folder under empty mounts while commands run. A mount point must exist and cannot be a
 * link, so an empty folder temporarily replaces each path that is missing or is a link. A shell on the host undoes
 * that, even if this process is killed. It also locks the folder, because removing a mount point would expose that
 * path in every other sandbox.
 */
export class Masks {
  private cleanupShell?: HostShell;
  private paths: string[] = [];
  private undo = ':';

  private constructor(private readonly folder: string) {}

  /** Waits for the lock, and only then asks what to hide. */
  static async mount(folder: string, findPaths: () => string[], signal: AbortSignal): Promise<Masks> {
    const masks = new Masks(folder);
    try {
      await masks.lockAndCover(findPaths, signal);
      return masks;
    } catch (error) {
      await masks.unmount();
      throw error;
    }
  }

  private async lockAndCover(findPaths: () => string[], signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    const cleanupShell = (this.cleanupShell = new HostShell('flock', [this.folder]));
    const giveUp = () => cleanupShell.kill();
    signal.addEventListener('abort', giveUp);
    await cleanupShell.run(':').finally(() => signal.removeEventListener('abort', giveUp));
    this.paths = findPaths();
    const standIns = this.paths.flatMap((path) => standInFor(path) ?? []);
    this.undo = [...standIns.map(({ remove }) => remove), ':'].join('; ');
    // When this process is killed its sandboxes die too, but not in the same instant.
    await cleanupShell.run(`trap '' PIPE; trap ${shellQuote(`sleep 1; ${this.undo}`)} EXIT`);
    await cleanupShell.run([...standIns.map(({ make }) => make), ':'].join(' && '));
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

  async unmount(): Promise<void> {
    // If that shell has ended, its trap has done this.
    await this.cleanupShell?.run(`trap - EXIT; ${this.undo}`).catch(() => undefined);
    await this.cleanupShell?.close();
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
