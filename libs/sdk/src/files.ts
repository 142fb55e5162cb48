import type { Bytes } from './result';

/** Bytes whose number is known. */
export interface Content {
  size: number;
  bytes: Bytes;
}

/**
 * The agent's workspace, from any worker. It acts as part of the calling command, so it needs no right of its own.
 * Failures are `CommandError`s.
 */
export interface Files {
  read(path: string): Promise<Content>;
  /** Whole or not at all. Gives the sentence that tells the agent where it is. `keep` is as for `file write`. */
  write(path: string, bytes: Bytes, options?: { keep?: boolean }): Promise<string>;
}
