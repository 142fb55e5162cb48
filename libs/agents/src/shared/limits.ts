import { withDeadline } from '@world/common';

/** The limits that all three agents take. */
export interface Limits {
  /** Model tokens, in and out, after which no further call is made. Default: no limit. */
  maxTokens?: number;
  /** Time spent waiting for models and tools; waiting for a person is free. Default: no limit. */
  timeoutSeconds?: number;
  /** Stops the run at once, also in the middle of a call. */
  signal?: AbortSignal;
}

export type StopReason =
  'aborted' | 'timeout' | 'max-tokens' | 'max-steps' | 'repeating' | 'unreadable' | 'unanswered' | 'error';

/** Ends a run before its natural end. The message is a sentence for the person who started it. */
export class Stopped extends Error {
  override readonly name = 'Stopped';

  constructor(
    readonly reason: StopReason,
    message: string,
  ) {
    super(message);
  }
}

export const CHARACTERS_PER_TOKEN = 4;

/** For models that do not report their usage. */
export function estimateTokens(prompt: readonly { content: string }[], answer: string): number {
  const characters = prompt.reduce((sum, { content }) => sum + content.length, answer.length);
  return Math.ceil(characters / CHARACTERS_PER_TOKEN);
}

/** What one run has spent of its limits. */
export class Budget {
  tokens = 0;
  spentMs = 0;

  constructor(private readonly limits: Limits) {}

  /** As `spendTime`, for a call to a model. The caller adds what it cost to `tokens`. */
  async spendTokens<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const { maxTokens = Infinity } = this.limits;
    if (this.tokens >= maxTokens) {
      throw new Stopped('max-tokens', `Reached the limit of ${maxTokens} tokens.`);
    }
    return this.spendTime(work);
  }

  /** Throws `Stopped` when time runs out or the run is aborted, even if `work` ignores its signal. */
  async spendTime<T>(work: (signal: AbortSignal) => T | Promise<T>): Promise<T> {
    const { timeoutSeconds = Infinity, signal } = this.limits;
    const timeoutMs = timeoutSeconds * 1000 - this.spentMs;
    const late = () => new Stopped('timeout', `Reached the time limit of ${timeoutSeconds} s.`);
    const startedAt = performance.now();
    try {
      if (timeoutMs <= 0) throw late();
      return await withDeadline({ timeoutMs, late, signal }, (scope) => work(scope.signal));
    } catch (error) {
      throw signal?.aborted ? aborted() : error;
    } finally {
      this.spentMs += performance.now() - startedAt;
    }
  }
}

export function aborted(): Stopped {
  return new Stopped('aborted', 'Interrupted.');
}
