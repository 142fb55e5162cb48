import { VendorError } from '@world/llm';
import type { CommandError, CommandErrorOptions } from '@world/sdk';
import { DatabaseUnavailableError } from '@world/store';
import { defuse } from '../screen/defuse';
import { shorten } from '../support/text';

export interface Failure extends CommandErrorOptions {
  message: string;
  /** Nobody foresaw it, so it belongs in the log. */
  unexpected?: boolean;
}

/** What an exception means for the agent. Its message may quote the outside, so it is defused. */
export function failureOf(error: unknown): Failure {
  const failure = classify(error);
  return { ...failure, message: defuse(shorten(failure.message, 2000)) };
}

function classify(error: unknown): Failure {
  if (!(error instanceof Error)) return { message: `The command failed: ${String(error)}`, unexpected: true };
  const { message } = error;
  // By name, because a plugin may bring its own copy of the SDK.
  if (error.name === 'CommandError') return { ...(error as CommandError).options, message };
  if (error instanceof DatabaseUnavailableError) return { message, uncertain: true };
  if (error instanceof VendorError) {
    return {
      message,
      transient: error.transient,
      uncertain: error.uncertain,
      retryAfterMs: error.retryAfterMs,
    };
  }
  return { message: `The command failed: ${message}`, unexpected: true };
}
