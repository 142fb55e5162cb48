import type { Output } from './result';

export interface CommandErrorOptions {
  /** Whole commands that may help. */
  hints?: readonly string[];
  /** Shown above the message, such as what the other side answered. Unlike a `write`, it does not prevent a retry. */
  output?: Output;
  /** Trying again may work. A `read` that has written nothing yet is then retried. */
  transient?: boolean;
  /** How long the other side asked us to wait. */
  retryAfterMs?: number;
  /** It may have taken effect all the same. A `write` or `risky` command then ends as `unknown`. */
  uncertain?: boolean;
  /** Names the kind of failure for programs, such as `not_found`. */
  code?: string;
  cause?: unknown;
}

/** A failure whose message is written for the agent: what went wrong, and what to do about it. */
export class CommandError extends Error {
  override readonly name = 'CommandError';

  constructor(
    message: string,
    readonly options: CommandErrorOptions = {},
  ) {
    super(message, { cause: options.cause });
  }
}
