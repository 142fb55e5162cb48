import type { CommandContext } from './command';
import type { Content, Files } from './files';
import type { Bytes, Output } from './result';

/** A built-in command, by its environment's queue, since a plugin may have taken the name. */
export interface PartCall {
  queue: string;
  action: string;
  text: string;
  flags?: Readonly<Record<string, string>>;
}

/** Has another worker do a part of the calling command. Like `Files`, a part needs no right of its own. */
export interface Parts {
  isSetUp(call: PartCall): Promise<boolean>;
  /** Gives its whole content. Failures are `CommandError`s. */
  read(call: PartCall): Promise<Content>;
}

export interface ProgramCall {
  /** The words of a command, each taken as it is: `['exo', 'create_note', 'tea']`. */
  argv: readonly string[];
  /** Called only if the command wants input. */
  stdin?: () => Bytes;
  /** Where its relative paths start, such as `/workspace/data`. */
  cwd?: string;
  /** Cancels it. */
  signal?: AbortSignal;
}

export interface ProgramResult {
  /** 0 for `ok`, 2 for `pending`, else 1. */
  exitCode: number;
  stdout: Bytes;
  stderr: string;
}

/** The OS's commands as programs. Each meets the key's policy, the ledger and the audit by itself. */
export interface Programs {
  /** The names of the environments. */
  names(): Promise<string[]>;
  /** Never rejects. */
  run(call: ProgramCall): Promise<ProgramResult>;
}

/** All that the OS gives a command. To use it, declare it as the type of `run`'s second parameter. */
export interface OsContext extends CommandContext {
  /** Its content goes to a pipe or a file, so it should give all of it, with no pages or summary. */
  piped: boolean;
  /** What was piped into a command that declares `stdin`. */
  stdin?: Content;
  /** Where relative paths start, if not in the folder of the agent's last shell command. */
  cwd?: string;
  /** Nobody waits for it: it was sent with `jobs start` or its `backgroundFlag`. */
  background: boolean;
  /** The `state` that its `review` gave, if it was held for approval. */
  approvedState?: string;
  files: Files;
  /** For built-in environments. */
  parts: Parts;
  /** For a command that declares `startsCommands`. */
  programs: Programs;
  /** Sets what `jobs show` adds to the output so far while it runs. `render` is called twice a second. */
  showProgress: (render: () => Output) => void;
  /** Lets the agent's next `serial` command start, while this one goes on. A worker that shuts down does not wait for it. */
  endTurn: () => void;
  /**
   * Sends the agent's later `serial` commands to this worker, until the function that it gives is called. If the
   * worker is gone before that, the next of them shows `lossNotice`, if there is one.
   */
  pin: (lossNotice?: string) => Promise<() => Promise<void>>;
}
