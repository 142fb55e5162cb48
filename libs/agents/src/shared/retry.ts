import { VendorError } from '@world/llm';
import { setTimeout as sleep } from 'node:timers/promises';

export const MAX_RETRIES = 4;
const FIRST_DELAY_MS = 500;
const LONGEST_DELAY_MS = 60_000;

/** How long to wait before retry number `retries + 1`: what the service asked for, else twice the last wait. */
export function backoffMs(retries: number, askedMs?: number): number {
  return Math.min(askedMs ?? FIRST_DELAY_MS * 2 ** retries, LONGEST_DELAY_MS);
}

/** Repeats a call while it fails in a way that may pass. */
export async function retrying<T>(call: () => Promise<T>, signal?: AbortSignal): Promise<T> {
  for (let retries = 0; ; retries++) {
    try {
      return await call();
    } catch (error) {
      if (!(error instanceof VendorError && error.transient) || retries === MAX_RETRIES) throw error;
      await sleep(backoffMs(retries, error.retryAfterMs), undefined, { signal });
    }
  }
}
