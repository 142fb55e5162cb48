import type { Bytes, ProgramCall, ProgramResult } from '@world/sdk';
import { HOME, type Workspace } from '@world/workspace';

/** How many commands may run beyond `SHELL_CONCURRENCY`, each for a key that has no other running. */
export const SPARE_SANDBOXES = 2;

/** The program that takes a whole command, as in `world file list`. */
export const WORLD = 'world';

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
  /** The OS's environments. Each is a program, unless the sandbox has one of that name. So is `world`. */
  programs: readonly string[];
  /** Commands with the same value here, which run at the same time, reach each other's servers. */
  network?: string;
}

export type OutputListener = (stream: StreamName, bytes: Buffer) => void;

/** How a command meets what is outside its sandbox. */
export interface Streams {
  /** Default: empty. */
  stdin?: Bytes;
  onOutput: OutputListener;
  /** Runs an OS command for the script. `argv` begins with the environment, or with what follows `world`. */
  runProgram: (call: ProgramCall) => Promise<ProgramResult>;
}

export interface Exit {
  code: number;
  /** It left a process running, which was ended with it. */
  leftProcesses?: boolean;
  /** The folder that it ended in, if it said. The agent can forge this, so it is never a path on the host. */
  cwd?: string;
}

export interface Sandbox {
  /** Its name and what it offers, for the agent. */
  readonly description: string;
  /** Resolves once nothing of the command runs any more; with nothing if `signal` ended it. */
  run(execution: Execution, streams: Streams, signal: AbortSignal): Promise<Exit | undefined>;
  close(): Promise<void>;
}

export const LOST_FOLDER_NOTICE = `The folder of your last command is gone, so this one starts in ${HOME}.`;
