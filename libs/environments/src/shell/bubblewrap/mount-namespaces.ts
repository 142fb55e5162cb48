import type { Workspace } from '@world/workspace';
import { closeSync, openSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { HostShell } from './host-shell';
import { shellQuote } from './programs';

const MOUNT_POINT = '/mnt';

interface WorkspaceAccess {
  /** The descriptor of the namespace to start bubblewrap in, if it needs one. */
  mount?: number;
  /** Where bubblewrap then finds the workspace. */
  source: string;
}

/**
 * Lets root start bubblewrap as a workspace's owner, who may not pass through the private folders above it.
 * A mount namespace of our own, made once and held by a descriptor, shows the workspaces at a place that anyone may pass.
 */
export class MountNamespaces {
  private readonly namespaces = new Map<string, Promise<number>>();

  async accessTo({ path, owner, isBorrowed }: Workspace): Promise<WorkspaceAccess> {
    if (!owner?.uid) return { source: path };
    return {
      mount: await this.namespaceShowing(isBorrowed ? path : dirname(path)),
      source: isBorrowed ? MOUNT_POINT : join(MOUNT_POINT, basename(path)),
    };
  }

  async close(): Promise<void> {
    const namespaces = [...this.namespaces.values()];
    this.namespaces.clear();
    await Promise.allSettled(namespaces.map((namespace) => namespace.then(closeSync)));
  }

  private namespaceShowing(folder: string): Promise<number> {
    // A folder that was deleted and made again is another folder.
    const key = `${statSync(folder).ino} ${folder}`;
    if (!this.namespaces.has(key)) {
      const namespace = openNamespace(folder);
      namespace.catch(() => this.namespaces.delete(key));
      this.namespaces.set(key, namespace);
    }
    return this.namespaces.get(key)!;
  }
}

async function openNamespace(folder: string): Promise<number> {
  const shell = new HostShell('unshare', ['--mount', '--propagation=slave']);
  try {
    await shell.run(`mount --no-mtab --rbind ${shellQuote(folder)} ${MOUNT_POINT}`);
    return openSync(`/proc/${shell.pid}/ns/mnt`, 'r');
  } finally {
    await shell.close();
  }
}
