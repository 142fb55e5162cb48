import { retry } from '@world/common';
import { VendorError } from '@world/http';

export const MAX_RETRIES = 4;
const FIRST_DELAY_MS = 500;
const LONGEST_DELAY_MS = 60_000;

/** How long to wait before retry number `retries + 1`: what the service asked for, else twice the last wait. */
export function backoffMs(retries: number, askedMs?: number): number {
  return Math.min(askedMs ?? FIRST_DELAY_MS * 2 ** retries, LONGEST_DELAY_MS);
}

/** Repeats a call while it fails in a way that may pass. */
export function retrying<T>(call: () => Promise<T>, signal?: AbortSignal): Promise<T> {
  const delayAfter = (error: unknown, failures: number) =>
    error instanceof VendorError && error.transient && failures <= MAX_RETRIES
      ? backoffMs(failures - 1, error.retryAfterMs)
      : undefined;
  return retry(call, delayAfter, { signal });
}
