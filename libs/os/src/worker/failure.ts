import { messageOf } from '@world/common';
import { VendorError } from '@world/http';
import type { CommandError, CommandErrorOptions } from '@world/sdk';
import { DatabaseUnavailableError } from '@world/store';

export interface Failure extends CommandErrorOptions {
  message: string;
  /** Nobody foresaw it, so it belongs in the log. */
  unexpected?: boolean;
}

/** What an exception means for the agent. */
export function failureOf(error: unknown): Failure {
  const message = messageOf(error);
  // By name, because a plugin may bring its own copy of the SDK.
  if (error instanceof Error && error.name === 'CommandError') {
    return { ...(error as CommandError).options, message };
  }
  if (error instanceof DatabaseUnavailableError) return { message, uncertain: true };
  if (error instanceof VendorError) {
    const { transient, uncertain, retryAfterMs } = error;
    return { message, transient, uncertain, retryAfterMs };
  }
  return { message: `The command failed: ${message}`, unexpected: true };
}
