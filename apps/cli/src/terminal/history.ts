import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

export const HISTORY_SIZE = 1000;

/** What was typed in earlier terminals. A home folder that cannot be used costs only the history. */
export class History {
  constructor(private readonly file = join(homedir(), '.world_history')) {}

  /** Newest first, as readline takes it. */
  load(): string[] {
    try {
      const lines = readFileSync(this.file, 'utf8').split(/\r?\n/).filter(Boolean);
      const kept = lines.slice(-HISTORY_SIZE);
      if (lines.length > 2 * HISTORY_SIZE) writeFileSync(this.file, `${kept.join('\n')}\n`);
      return kept.reverse();
    } catch {
      return [];
    }
  }

  /** Appends, so that terminals open side by side keep each other's lines. A leading space keeps a line out. */
  add(line: string): void {
    if (!/^\S/.test(line)) return;
    try {
      appendFileSync(this.file, `${line}\n`, { mode: 0o600 });
    } catch {
      // The line stays in this terminal's own history.
    }
  }
}
