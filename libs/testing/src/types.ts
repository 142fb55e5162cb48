// An author's compiler reads these, so they import nothing that needs the types of the server's libraries.
import type { CommandReport } from '@world/admin-api';

/**
 * What a plugin's module exports (an environment, a widget, `{environments, widgets}` or a classic adapter), an entry
 * of `WORLD_PLUGINS` such as a path, or a list of these.
 */
export type Plugins = object | string;

export interface RunOptions {
  /** The agent's name. Each agent has its own variables, jobs and conversation. Default: none. */
  agent?: string;
  /** Gives only the commands' own output, with no header, widgets or hints. */
  bare?: boolean;
}

/** `agent` and `bare` are the defaults for every line. */
export interface WorldOptions extends RunOptions {
  /** The server's settings, and the secrets to hide, by the names of their variables. Default: none. */
  settings?: Readonly<Record<string, string | undefined>>;
  /** The name of a classic adapter that is not given by its path. */
  name?: string;
}

export type { CommandReport };
export type Status = CommandReport['status'];

export interface RunResult {
  /** What the agent would read. */
  screen: string;
  /** The first status that is not `ok`, else `ok`. It is undefined if the line ran nothing. */
  status: Status | undefined;
  /** One for each command of the line. */
  statuses: Status[];
  commands: CommandReport[];
  /** What a server would have logged as a warning or an error, such as a stack or a widget's failure. */
  logs: string[];
}

export interface TestWorld {
  /** Sends a message, which may hold several commands, as the next of its agent's conversation. */
  run(line: string, options?: RunOptions): Promise<RunResult>;
  /** Cancels the jobs that are left, and calls each environment's `stop()`. */
  close(): Promise<void>;
}
