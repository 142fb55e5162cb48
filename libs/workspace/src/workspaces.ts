import { StartupError, type Settings } from '@world/config';
import { mkdirSync, realpathSync, statSync } from 'node:fs';
import { chmod, chown, mkdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { protectedPaths } from './protected-paths';
import { removeTree } from './remove-tree';
import { agentOwner, HOME, isRoot, type Workspace } from './workspace';

/** Each agent's folder, and where in it the agent stands. Both are on the volume that the shell workers share. */
export class Workspaces {
  readonly root: string;
  readonly borrowed?: Workspace;

  constructor(settings: Settings) {
    this.root = resolve(settings.storage.dataDir, 'workspaces');
    if (settings.shell.workspace) this.borrowed = borrow(settings.shell.workspace, settings);
    try {
      // Now, since the sandbox can only hide a data folder that exists.
      mkdirSync(this.root, { recursive: true, mode: 0o700 });
    } catch (cause) {
      throw new StartupError(`Cannot keep workspaces in WORLD_DATA_DIR: ${(cause as Error).message}`, {
        cause,
      });
    }
  }

  async open(agentId: string): Promise<{ workspace: Workspace; cwd: string }> {
    const [workspace, cwd] = await Promise.all([
      this.borrowed ?? prepareWorkspace(join(this.root, agentId)),
      readFile(this.cwdFile(agentId), 'utf8').catch(() => ''),
    ]);
    return { workspace, cwd: cwd || HOME };
  }

  /** Unlike `open`, it makes nothing, so the folder may not be there. */
  locate(agentId: string): Workspace {
    return this.borrowed ?? { path: join(this.root, agentId), isBorrowed: false };
  }

  /** A borrowed folder is the user's own, and stays. */
  async remove(agentId: string): Promise<void> {
    await removeTree(join(this.root, agentId), join(this.root, '.deleted', agentId));
    await rm(this.cwdFile(agentId), { force: true });
  }

  async rememberFolder(agentId: string, cwd: string): Promise<void> {
    const file = this.cwdFile(agentId);
    await mkdir(dirname(file), { recursive: true, mode: 0o700 });
    await writeFile(file, cwd);
  }

  /** Beside the workspaces, where no agent can reach it. */
  private cwdFile(agentId: string): string {
    return join(this.root, '.cwd', agentId);
  }
}

/** Makes the folder if need be, and lets an agent back in that has locked itself out with chmod. */
export async function prepareWorkspace(path: string): Promise<Workspace> {
  const owner = agentOwner();
  const found = await stat(path).catch(() => undefined);
  if (!found) await mkdir(path, { recursive: true, mode: 0o700 });
  else if ((found.mode & 0o700) !== 0o700) await chmod(path, 0o700);
  if (owner && found?.uid !== owner.uid) {
    await chmod(dirname(path), 0o711);
    // Some volumes have no owners. Bubblewrap then says that it cannot get in; the virtual sandbox needs none.
    await chown(path, owner.uid, owner.gid).catch(() => undefined);
  }
  return { path, owner, isBorrowed: false };
}

function borrow(folder: string, settings: Settings): Workspace {
  const found = statSync(folder, { throwIfNoEntry: false });
  if (!found?.isDirectory()) throw new StartupError(`The workspace ${folder} is not a folder.`);
  const path = realpathSync(folder);
  if (protectedPaths(path, settings).includes(path)) {
    throw new StartupError(`The workspace ${folder} is itself a data or plugin folder. Choose another.`);
  }
  return { path, isBorrowed: true, owner: isRoot() ? { uid: found.uid, gid: found.gid } : undefined };
}
