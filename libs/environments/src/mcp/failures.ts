import { StreamableHTTPError } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { ErrorCode, McpError } from '@modelcontextprotocol/sdk/types.js';
import { CommandError } from '@world/sdk';
import { z } from 'zod';

const NEVER_SENT = ['ECONNREFUSED', 'ENOTFOUND', 'EAI_AGAIN', 'EHOSTUNREACH', 'UND_ERR_CONNECT_TIMEOUT'];

/** The server answered with an error. The message is its own, and so is outside text. */
export class Refusal extends Error {}

export function httpStatusOf(error: unknown): number | undefined {
  return error instanceof StreamableHTTPError && error.code! > 0 ? error.code : undefined;
}

/** Why a connection or request failed, to follow a colon. It leaves out the body of an HTTP error. */
export function reasonOf(error: unknown): string {
  const status = httpStatusOf(error);
  if (status === 401 || status === 403) return `it refused the credentials (HTTP ${status})`;
  if (status) return `it answered HTTP ${status}`;
  if (error instanceof z.core.$ZodError) return 'its answer was malformed';
  if (isMcpError(error, ErrorCode.RequestTimeout)) return 'it did not answer in time';
  if (isMcpError(error, ErrorCode.ConnectionClosed)) return 'it closed the connection';
  const { message, cause, syscall, code } = error as NodeJS.ErrnoException;
  if (syscall?.startsWith('spawn')) return `its command could not be started (${code})`;
  return cause ? `the connection failed (${codeOf(cause) ?? (cause as Error).message})` : message;
}

/** Tells the OS whether a request that got no answer may be tried again, and whether it may have taken effect. */
export function toCommandError(error: unknown, message: string): CommandError {
  const status = httpStatusOf(error);
  const turnedAway = status ? status < 500 : NEVER_SENT.includes(codeOf((error as Error).cause) ?? '');
  const transient = status ? status === 429 || status >= 500 : !(error instanceof z.core.$ZodError);
  return new CommandError(message, { transient, uncertain: !turnedAway });
}

/** The server cannot be reached, or no longer knows the session. */
export function isGone(error: unknown): boolean {
  return codeOf((error as Error).cause) !== undefined || [400, 404].includes(httpStatusOf(error) ?? 0);
}

function isMcpError(error: unknown, code: number): boolean {
  return error instanceof McpError && error.code === code;
}

function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}
