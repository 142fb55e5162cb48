import type { CommandInput, CommandSpec } from '@world/sdk';

/** A command by its canonical names. */
export interface CommandCall extends CommandInput {
  environment: string;
  action: string;
}

/** An OS command that is piped into. */
export interface Stage extends CommandCall {
  /** The programs that its input passes first, such as `sort | head`. */
  filter?: string;
}

/** Where a command's input comes from and its content goes: `A < from | into | … | script`, or `… > to`. */
export interface Pipe {
  from?: string;
  /** The OS commands that follow it, in order. */
  into: Stage[];
  /** The programs after the last of them, as they were typed. It holds its own redirects. */
  script?: string;
  to?: { path: string; append: boolean };
}

export interface ParsedCommand extends CommandCall {
  pipe?: Pipe;
  /** It was guessed, not merely unwrapped. */
  corrected: boolean;
  /** The words that it was read from. */
  typed: string;
  /** The command inside one whose text is a command, such as `jobs start`. */
  inner?: ParsedCommand;
  /** The names of flags that were invented, and dropped. */
  ignored?: string[];
  /** Words that it had no place for, such as a second id, and that were dropped. */
  stray?: string;
  /** A quote, bracket or heredoc was never closed, so its text may be cut off. */
  unclosed?: boolean;
  /** The start of what stood below it, and was not taken for more of its text. */
  unread?: string;
  /** Where its variables stand, if it has any. */
  templates?: Templates;
}

/** Text in pieces: what stays as it is, and references to variables. */
export type Template = readonly (string | { name: string; typed: string })[];

export interface Templates {
  text?: Template;
  flags?: Readonly<Record<string, Template>>;
  unparsed?: Template;
  pipe?: { from?: Template; into: (Templates | undefined)[]; to?: Template };
  /** What it takes to print the inner command again. */
  innerGrammar?: (call: CommandCall) => Pick<CommandSpec, 'text' | 'flags'>;
}

/** Why a command was understood but must not run. */
export interface Offer {
  /** A sentence for the agent. */
  reason: string;
  /** Whole lines that it could send instead, as they stand. None if it has something to fill in first. */
  lines: string[];
  /** The environment that was named without any of its actions, so that those can be listed. */
  environment?: string;
}

export interface InterpretOptions {
  /** Nothing is unwrapped or guessed: the message must be commands as `help` shows them. */
  exact?: boolean;
  /** A fenced block of bash is a `shell run`. With `exact`, it must be the whole message. */
  scripts?: boolean;
}

export type Interpretation =
  /** To run in order. `withheld` tells of what followed them and may not run. */
  | { kind: 'commands'; commands: ParsedCommand[]; withheld?: Offer }
  | { kind: 'offer'; offer: Offer }
  /** It looks like a try at a command, but no rule could read it. A model may be asked. */
  | { kind: 'attempt'; environment?: string }
  /** Prose, a quotation, a thought or nothing at all. No model may be asked. */
  | { kind: 'mention' };

/** What the words of a program in a script stand for. `problem` is a sentence for its standard error. */
export type WordsReading = { command: ParsedCommand } | { problem: string };
