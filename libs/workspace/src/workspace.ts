/** Where an agent sees its workspace. */
export const HOME = '/workspace';

export interface Owner {
  uid: number;
  gid: number;
}

export interface Workspace {
  /** The folder on the host. */
  path: string;
  /** It is the user's own folder, lent by `world agent --workspace`, and not one that we made. */
  isBorrowed: boolean;
  /** Whom commands run as and new files belong to. Only root has a choice, so it is unset for other users. */
  owner?: Owner;
}

export const isRoot = (): boolean => process.getuid?.() === 0;

/** Root hands agents' workspaces to `nobody`, since limits do not bind root. */
export const agentOwner = (): Owner | undefined => (isRoot() ? { uid: 65_534, gid: 65_534 } : undefined);
