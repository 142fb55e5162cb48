import { sleep } from './deadline';

/**
 * Calls again after a failure, for as long as `delayAfter` gives a wait in milliseconds.
 * It is told how many calls have failed so far.
 */
export async function retry<Value>(
  call: () => Value | Promise<Value>,
  delayAfter: (error: unknown, failures: number) => number | undefined,
  scope: { readonly signal?: AbortSignal } = {},
): Promise<Value> {
  for (let failures = 1; ; failures++) {
    try {
      return await call();
    } catch (error) {
      const delayMs = delayAfter(error, failures);
      if (delayMs === undefined) throw error;
      await sleep(delayMs, scope.signal);
    }
  }
}
