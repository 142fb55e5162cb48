import type { Agent, Message } from './agent';
import type { Files } from './files';
import type { Output, Result } from './result';

/**
 * - `read` changes nothing. It may be retried, and is cancelled when the client leaves.
 * - `write` adds to the agent's own things, or is too costly to repeat. It runs at most once.
 * - `risky` is seen by others or cannot be undone. It runs at most once, and never on a guess.
 */
export type Effect = 'read' | 'write' | 'risky';

/**
 * - `prose`: free text, quoted or not.
 * - `word`: one id or name.
 * - `url`: one address.
 * - `keyed`: one id or name, then free text, as in `<id> <text>`. They arrive joined by one space.
 * - `verbatim`: the rest of the message, with no variables. Declared flags may stand before it. Never run on a guess.
 * - `unparsed`: free text, with `CommandInput.unparsed` beside it. Unknown flags are part of it.
 * - `command`: another command, as `jobs start` takes.
 */
export type TextKind = 'prose' | 'word' | 'url' | 'keyed' | 'verbatim' | 'unparsed' | 'command';

export interface TextSpec {
  /** What usage lines call it. A `keyed` text names both parts: `id text`. */
  name: string;
  /** Default: `prose`. */
  kind?: TextKind;
  optional?: boolean;
  /** The flag that this text stands for, if it can be given either way. */
  flag?: string;
  /** For a `word`: the flag that takes whatever text follows it, as in `file write <path> <text>`. */
  rest?: string;
}

export interface FlagSpec {
  summary: string;
  /** Checked before the command runs; the value stays a string. A bare `boolean` is `'true'`. Default: `string`. */
  type?: 'string' | 'integer' | 'number' | 'boolean' | 'json';
  choices?: readonly string[];
  required?: boolean;
  /** Other exact names. */
  aliases?: readonly string[];
  /**
   * What the value may be besides its type: `null`, or any JSON. Text that would be mistaken for that, as in
   * `--owner "null"`, arrives as a JSON string, with its quotes.
   */
  also?: 'null' | 'json';
  /** The value arrives as it was sent, with its `$` signs, backslashes and line endings. The command never runs on a guess. */
  literal?: boolean;
  /**
   * The value is words to look for. Without quotes it takes all of them, up to the next flag or the command's address.
   * With no words, it is `''`.
   */
  phrase?: boolean;
}

/** What a command is, as plain data. Parsing, help, correction and hints all derive from it. */
export interface CommandSpec {
  name: string;
  /** Other exact names. */
  aliases?: readonly string[];
  /** Words that models use for it. Reading one as this command is a guess. */
  synonyms?: readonly string[];
  /** One short line. */
  summary: string;
  /** More about it, shown by `<environment> help <action>`. */
  details?: string;
  /** A line that the agent must not miss, shown with this command's help and with errors in its input. */
  notice?: string;
  text?: TextSpec;
  flags?: Readonly<Record<string, FlagSpec>>;
  /**
   * Whether to `accept` flags that are not declared, as text or JSON, or to `refuse` them. With either, no argument
   * is dropped: a line with one left over does not run. The flags may then also come as one JSON object.
   * Default: what is left over is dropped and named on the screen, unless the command is `risky`.
   */
  otherFlags?: 'accept' | 'refuse';
  /** A whole command line that works. */
  example?: string;
  effect: Effect;
  /** It calls a service that charges for it, so a hard pause stops it even if it only reads. */
  paid?: boolean;
  /** A model writes its content, which is different every time, so `inbox watch` refuses it. */
  asksModel?: boolean;
  /** Another reason for `inbox watch` to refuse it, in a sentence for the agent. */
  unwatchable?: string;
  /** Runs in the gateway instead of as a job. Only for work that takes milliseconds and calls nothing outside. */
  quick?: boolean;
  /** Default: 120, or 10 when quick. */
  timeoutSeconds?: number;
  /** One agent's serial commands in this environment run one at a time, on whichever workers. */
  serial?: boolean;
  /** It reads `OsContext.stdin`. Any other command takes piped input as its text. */
  stdin?: boolean;
  /** It uses `OsContext.programs`. */
  startsCommands?: boolean;
  /** A boolean flag that starts it as `jobs start` does. */
  backgroundFlag?: string;
  /**
   * Fills `CommandContext.history`, within a bound: with the last 20 `messages`, or with the earlier
   * `exchanges` with this very command, as alternating user and assistant messages.
   */
  history?: 'messages' | 'exchanges';
  /**
   * Another action of this environment. The key's rules for that action, and the audit's filter for it, also apply to
   * this one.
   */
  countsAs?: string;
  /**
   * An agent's identical command within 24 hours gets the first outcome instead of running. A string names where
   * it acts, so that a run in another place does not count.
   */
  oncePerDay?: boolean | string;
  /** It deletes what the agent has stored, so it still runs when the key is at its storage limit. */
  freesStorage?: boolean;
  /** A command that shows whether this one took effect, offered when that is unknown. */
  verifyWith?: string;
  /** The settings that are missing, while it is not set up. Help marks it, and using it names them. */
  needs?: string;
}

export interface CommandInput {
  /** All that is not a flag, without wrapping quotes; `''` if there is none. */
  text: string;
  flags: Readonly<Record<string, string>>;
  /** For `unparsed` text: everything after the environment's name, as typed. */
  unparsed?: string;
}

export interface CommandContext {
  agent: Agent;
  /** Aborts at the time limit and on cancellation. Pass it to whatever waits. */
  readonly signal: AbortSignal;
  history: readonly Message[];
  /** Whether a client is shown output as it is written. If not, it gets all of it with the result. */
  live?: boolean;
  /** Sends output to the agent now, ahead of the result. */
  write: (output: Output) => void;
  /** Adds model tokens to this command's audit row, and to the usage and spending caps of its key and agent. */
  countTokens: (tokens: number) => void;
}

/** What a command would act on, as it was when the command was held for approval. */
export interface Review {
  /** For the operator. */
  preview: string;
  /** Comes back as `OsContext.approvedState`, so that the command can refuse to act on anything else. */
  state: string;
}

export const PICTURE_TYPES: readonly string[] = ['image/png', 'image/jpeg', 'image/gif', 'image/webp'];

/** A picture for an operator: its bytes, with one of `PICTURE_TYPES`, or its address on another host, which is not fetched. */
export type Picture = { type: string; read(): Promise<Uint8Array> } | { url: string };

export interface Command extends CommandSpec {
  /** Says what is wrong with the input, if anything, before a budget is spent. Also run in a dry run. */
  validate?(input: CommandInput): string | undefined;
  /**
   * Gives the input that will be approved and run, in place of one that names something that can change, such as a
   * file. It runs where the command is submitted, once the input is valid and the key is known to allow the command.
   */
  prepare?(input: CommandInput, context: { agent: Agent; files: Files }): Promise<CommandInput>;
  /** For `oncePerDay`: one spelling for all the commands of this environment that do the same. Its input is valid. */
  sameAs?(input: CommandInput): CommandInput & { action: string };
  /** What an approving operator should see, where the command line alone does not tell. */
  preview?(input: CommandInput, agent: Agent): Promise<string | undefined>;
  /** The picture that it will send, for an approving operator. Like `preview`, it runs in the gateway. */
  picture?(input: CommandInput, agent: Agent): Promise<Picture | undefined>;
  /**
   * In place of `preview`, where only the worker can tell. It runs there as a `read`, just before the command is held.
   * If it fails, the command fails at once and no operator is asked.
   */
  review?(input: CommandInput, context: CommandContext): Promise<Review>;
  /**
   * For input that may hold a secret: gives what stands for it in jobs, approvals, the audit and on screens. `run` and
   * `review` get the real input. It is called before the input is checked.
   */
  redact?(input: CommandInput): CommandInput | undefined;
  run(input: CommandInput, context: CommandContext): Result | string | Promise<Result | string>;
}
