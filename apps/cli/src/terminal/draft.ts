const SHELL_RUN = /^\s*shell\s+run\b/i;
const FENCE = /^\s*```[^`]*$/;
const HEREDOC = /(?<!<)<<-?\s*['"]?([A-Za-z_]\w*)/g;
/** A quote counts only where a word begins, so that `don't` and `5" nail` open nothing. */
const CLOSED_QUOTES = /(?<=^|[\s=])(?:"(?:[^"\\]|\\[^])*"|'[^'\n]*')/g;
const OPEN_QUOTE = /(?:^|[\s=])"/;

/** Gathers lines until they make a whole command. */
export class Draft {
  private readonly lines: string[] = [];

  get isEmpty(): boolean {
    return this.lines.length === 0;
  }

  /** Adds a line that is known not to be the last. */
  hold(line: string): void {
    this.lines.push(line);
  }

  /** Adds a line, and gives the command if that completes it. */
  add(line: string): string | undefined {
    const isShell = SHELL_RUN.test(this.lines[0] ?? line);
    const continues = /(?<!\\)\\$/.test(line);
    // To the shell, that backslash has a meaning of its own.
    this.hold(continues && !isShell ? line.slice(0, -1).trimEnd() : line);
    return continues || this.isOpen(isShell) ? undefined : this.take();
  }

  /** Gives what there is, and starts afresh. */
  take(): string {
    return this.lines.splice(0).join('\n');
  }

  private isOpen(isShell: boolean): boolean {
    const { lines } = this;
    const text = lines.join('\n');
    if (FENCE.test(lines[0]!)) return !lines.slice(1).some((line) => FENCE.test(line));
    const unquoted = text.replace(/(?<=<<-?\s*)['"]/g, '').replace(CLOSED_QUOTES, '');
    const tags = isShell ? [...unquoted.matchAll(HEREDOC)].map(([, tag]) => tag) : [];
    if (tags.length > 0) return !lines.some((line) => line.trim() === tags[0]);
    return OPEN_QUOTE.test(unquoted);
  }
}
