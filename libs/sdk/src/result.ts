/** The characters of one command's output that fit a screen. The OS pages what is longer. */
export const PAGE_CHARACTERS = 8000;

export interface Passage {
  text: string;
  /** Set on text that somebody else wrote, naming where it came from. The screen marks it as such. */
  outside?: string;
  /** Set on text about the content, such as `Page 2 of 5`. A screen shows it, but it is no part of the content. */
  aside?: boolean;
}

/** Passages are joined as they are. A line break is put in only where outside text begins or ends. */
export type Output = string | Passage | readonly (string | Passage)[];

export type Bytes = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

export interface Result {
  /** Follows whatever the command has already written. */
  output?: Output;
  /** When `OsContext.piped`: its exact content, in place of the text of `output`. */
  bytes?: Bytes;
  /** Beside `bytes`: what the program that it ran printed to standard error. */
  stderr?: string;
  /** `output` is only a page, a summary or some other part of the content, so no later pipe may take it for the whole. */
  abridged?: boolean;
  /** Whole commands to offer next. Those that the agent cannot run are left out. */
  hints?: readonly string[];
  /** The command ran and has output, but did not succeed. Its status is `error`. */
  failed?: boolean;
  /** Of the program that it ran. The screen shows it below the output. */
  exitCode?: number;
  /** A last line about how it went, which is no part of the content. */
  notice?: string;
  /** What `redact` hid has turned out to be no secret, so the ended job and the audit show it. */
  unredacted?: boolean;
  /** For `oncePerDay`: the id of what it made. */
  created?: string;
  /** An id that was `created` in this environment and is now gone, so that the command which made it may run again. */
  deleted?: string;
}

/** Marks a page, post, model answer or program output as outside content. */
export function outside(source: string, text: string): Passage {
  return { text, outside: source };
}

/** Marks a heading or a remark that belongs on the screen, but not to the content. */
export function aside(text: string): Passage {
  return { text, aside: true };
}
