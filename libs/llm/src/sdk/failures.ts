import {
  httpError,
  type HttpFailure,
  MAX_REPLY_BYTES,
  networkError,
  tooLargeError,
  type Vendor,
  vendorError,
} from '@world/http';
import type { SdkClient } from './client';

/** Carries a network error through an SDK, which would replace one whose words or `cause` mention a timeout. */
export class ConnectionFailure extends Error {
  constructor(readonly reason: unknown) {
    super('The connection failed.');
  }
}

/** The reply, if the error is a status that is not a success. */
export function httpFailureOf({ errors }: SdkClient, error: unknown): HttpFailure | undefined {
  if (!(error instanceof errors.APIError) || !error.status) return undefined;
  return { status: error.status, body: error.error, headers: Object.fromEntries(error.headers ?? []) };
}

/** Turns what an SDK threw into a `VendorError`. Anything else stays as it is. Check the call's signal first. */
export function nameFailure(client: SdkClient, vendor: Vendor, error: unknown): unknown {
  const { APIError, APIConnectionTimeoutError } = client.errors;
  const reply = httpFailureOf(client, error);
  if (reply) return httpError(vendor, reply);
  if (error instanceof APIConnectionTimeoutError) return vendorError(vendor, 'timeout');
  if (error instanceof APIError && error.cause) return nameFailure(client, vendor, error.cause);
  if (error instanceof ConnectionFailure) {
    const isTooLarge = (error.reason as NodeJS.ErrnoException).code === 'UND_ERR_RES_EXCEEDED_MAX_SIZE';
    return isTooLarge ? tooLargeError(vendor, MAX_REPLY_BYTES) : networkError(vendor, error.reason);
  }
  return error;
}
