/** The characters of one command's output that fit a screen. The OS pages what is longer. */
export const PAGE_CHARACTERS = 8000;

export interface Passage {
  text: string;
  /** Set on text that somebody else wrote, naming where it came from. The screen marks it as such. */
  outside?: string;
}

/** Passages are joined as they are. A line break is put in only where outside text begins or ends. */
export type Output = string | Passage | readonly (string | Passage)[];

export interface Result {
  /** Follows whatever the command has already written. */
  output?: Output;
  /** Whole commands to offer next. Those that the agent cannot run are left out. */
  hints?: readonly string[];
  /** The command ran and has output, but did not succeed. Its status is `error`. */
  failed?: boolean;
}

/** Marks a page, post, model answer or program output as outside content. */
export function outside(source: string, text: string): Passage {
  return { text, outside: source };
}
