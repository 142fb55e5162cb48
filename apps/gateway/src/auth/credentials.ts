import type { Identity } from '@world/admin-api';
import type { Account } from '@world/os';
import type { FastifyRequest } from 'fastify';
import { ApiError } from '../http/api-error';

declare module 'fastify' {
  interface FastifyRequest {
    /** Set by `AgentGuard`. */
    account?: Account;
    /** Set by `AdminGuard` and `BoardGuard`. */
    operator?: Identity;
    /** Whether the operator is known by the console's cookie. */
    isSignedIn?: boolean;
  }
}

export function bearerOf({ headers }: FastifyRequest): string | undefined {
  return /^bearer +(\S.*)$/i.exec(headers.authorization ?? '')?.[1];
}

export function requireBearer(request: FastifyRequest): string {
  const key = bearerOf(request);
  if (!key) {
    throw new ApiError(
      401,
      'missing_api_key',
      'No API key was sent. Send it as "Authorization: Bearer <key>".',
    );
  }
  return key;
}

export function basicPassword({ headers }: FastifyRequest): string | undefined {
  const encoded = /^basic +(\S+)$/i.exec(headers.authorization ?? '')?.[1];
  const pair = encoded && Buffer.from(encoded, 'base64').toString();
  return pair?.slice(pair.indexOf(':') + 1);
}
