import type { Signs } from './signs';
import type { Value } from './value';

/** All that follows a command's name. */
export interface Arguments {
  /** The text: one value, or a key and a value. */
  values: Value[];
  flags: Map<string, Value>;
  /** The names of flags that were dropped. */
  ignored: string[];
  /** Words that belong to nothing, such as a second id. */
  stray: string;
  signs?: Signs;
  /** A comment at the end of the line. */
  remark: string;
  /** The words after a closing quote, where the quotes were taken for part of the text. */
  afterQuotes?: string;
  wantsHelp?: boolean;
  /** A quote, bracket or heredoc was never closed. */
  unclosed?: boolean;
  /** It is `unclosed`, or a flag lacks its value. */
  cutOff?: boolean;
  /** It ends in unquoted text, without its text or in an open heredoc, so that the lines below may belong to it. */
  openEnded?: boolean;
  /** The text may be something else, such as the value of an invented flag, or prose after a script. */
  unclear?: boolean;
  /** A flag's name was guessed, or the end of a path. */
  guessed?: boolean;
  /** A flag's name was spelled another way. */
  respelled?: boolean;
  end: number;
}

export function argumentsOf(values: Value[], end: number): Arguments {
  return { values, flags: new Map(), ignored: [], stray: '', remark: '', end };
}
