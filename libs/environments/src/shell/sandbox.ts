import type { Workspace } from './workspace/workspace';

/** Where the workspace appears inside either sandbox. */
export const HOME = '/workspace';
export const MB = 1024 * 1024;
/** How many commands may run beyond `SHELL_CONCURRENCY`, each for a key that has no other running. */
export const SPARE_SANDBOXES = 2;

export type StreamName = 'stdout' | 'stderr';

/** One command, as plain data. */
export interface Execution {
  command: string;
  workspace: Workspace;
  /** The folder to start in, as the sandbox sees it. */
  cwd: string;
  variables: ReadonlyMap<string, string>;
  /** 0 in a full workspace, so that files can be deleted but not written. */
  maxFileBytes: number;
}

export type OutputListener = (stream: StreamName, bytes: Buffer) => void;

export interface Exit {
  code: number;
  /** The folder that it ended in, if it said. The agent can forge this, so it is never a path on the host. */
  cwd?: string;
}

export interface Sandbox {
  /** Its name and what it offers, for the agent. */
  readonly description: string;
  /** Resolves once nothing of the command runs any more; with nothing if `signal` ended it. */
  run(execution: Execution, onOutput: OutputListener, signal: AbortSignal): Promise<Exit | undefined>;
  close(): Promise<void>;
}

export const LOST_FOLDER_NOTICE = `The folder of your last command is gone, so this one starts in ${HOME}.`;
