import type { Command, CommandSpec } from './command';
import type { Widget } from './widget';

/** What an environment is, as plain data. Workers publish it, so a gateway knows what only they can. */
export interface EnvironmentSpec {
  /** Lower-case letters, digits, `_` and `-`. It also names the environment's queue. */
  name: string;
  /**
   * A queue other than its name, for built-in environments only. Whoever takes the queue `shell` also takes
   * `shell.files`. Such an environment gives up its name to any other that has it.
   */
  queue?: string;
  /** Other exact names. */
  aliases?: readonly string[];
  /** Words that models use for it. Reading one as this environment is a guess. */
  synonyms?: readonly string[];
  /** A few words for the top-level help. */
  summary: string;
  /** More about it, shown by its help. */
  details?: string;
  /** The action to guess when text follows the environment's name directly. If its text is `unparsed`, that is no guess. */
  defaultAction?: string;
  /** Its actions are everyday words, so none is guessed from a line that does not name the environment. */
  mustBeNamed?: boolean;
  /** How many of its jobs one worker runs at once. Default: `WORLD_WORKER_CONCURRENCY`. */
  concurrency?: number;
  commands: readonly CommandSpec[];
}

/** One row of `world doctor`. */
export interface Check {
  /** What was looked at, such as `web search`. */
  subject: string;
  /** `off` is not set up, which is no fault. */
  state: 'ok' | 'off' | 'failing';
  /** What was found, and how to mend it. */
  detail: string;
}

export interface Environment extends EnvironmentSpec {
  /** Read afresh every few seconds on a worker, as is `details`; both may be getters. */
  commands: readonly Command[];
  widgets?: readonly Widget[];
  /** Variables whose values are hidden. Names that end in `_KEY`, `_TOKEN`, `_SECRET` or `_PASSWORD` need no listing. */
  secrets?: readonly string[];
  /** How many jobs a worker may run beyond `concurrency`, each for a key that has none running there. Default: 0. */
  spareConcurrency?: number;
  /**
   * Whether another worker should have a job, as when this one is full. If none takes it soon, it runs
   * here after all. `agentId` is given for a `serial` command.
   */
  leavesToOthers?(agentId?: string): boolean;
  /** Called once in each process that runs its jobs, before the first. */
  start?(): Promise<void>;
  stop?(): Promise<void>;
  /** Looks at its set-up for `world doctor`, spending nothing. It is called without `start`. */
  check?(signal: AbortSignal): Promise<Check[]>;
}

/** Gives a definition its types. */
export function defineEnvironment(environment: Environment): Environment {
  return environment;
}

/** Gives a definition its types. */
export function defineCommand(command: Command): Command {
  return command;
}
