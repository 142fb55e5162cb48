/** Node runs a longer timer at once, so a longer time counts as no limit. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export interface Deadline {
  timeoutMs: number;
  /** Makes the error for work that takes too long. */
  late: () => Error;
  /** Ends the work early, with its reason as the error. */
  signal?: AbortSignal;
  /** How long work that was told to stop may take to end by itself. Default: no time at all. */
  graceMs?: number;
}

/**
 * Runs work that ends at the deadline or on cancellation, even if it ignores its signal. The signal also aborts when
 * the work fails, which stops whatever it had started in parallel. It is made only if the work reads it.
 */
export function withDeadline<Value>(
  { timeoutMs, late, signal, graceMs }: Deadline,
  work: (scope: { readonly signal: AbortSignal }) => Value | Promise<Value>,
): Promise<Value> {
  const controller = new AbortController();
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    let timer: NodeJS.Timeout | undefined;
    let isOver = false;
    const cleanUp = () => {
      isOver = true;
      clearTimeout(timer);
      signal?.removeEventListener('abort', cancel);
    };
    const succeed = (value: Value) => {
      cleanUp();
      resolve(value);
    };
    const fail = (error: Error) => {
      cleanUp();
      reject(error);
      controller.abort(error);
    };
    const stop = (reason: Error) => {
      if (!graceMs) return fail(reason);
      cleanUp();
      timer = setTimeout(fail, graceMs, reason);
      controller.abort(reason);
    };
    const cancel = () => stop(signal!.reason as Error);
    // After a stall of our own, timers fire before the answers that arrived meanwhile are read.
    const expire = () => setImmediate(() => isOver || stop(late()));

    try {
      const started = work(controller);
      // Work that is over at once needs no timer.
      if (!isThenable(started)) return resolve(started);
      started.then(succeed, fail);
    } catch (error) {
      return fail(error as Error);
    }
    if (timeoutMs <= LONGEST_TIMER_MS) timer = setTimeout(expire, timeoutMs);
    if (signal?.aborted) cancel();
    else signal?.addEventListener('abort', cancel);
  });
}

function isThenable<Value>(value: Value | Promise<Value>): value is Promise<Value> {
  return typeof (value as Partial<Promise<Value>> | undefined)?.then === 'function';
}

const LATE = new Error('The time is up.');

/** For a caller that can do without the value: gives nothing once the time is up or the signal aborts. The work goes on. */
export function within<Value>(
  timeoutMs: number,
  work: Promise<Value>,
  signal?: AbortSignal,
): Promise<Value | undefined> {
  // A failure after the caller has stopped waiting concerns nobody.
  work.catch(() => {});
  return withDeadline({ timeoutMs, signal, late: () => LATE }, () => work).catch((error: unknown) => {
    if (error === LATE || (signal?.aborted && error === signal.reason)) return undefined;
    throw error;
  });
}

/** Rejects with the signal's reason if that aborts first. Unlike Node's own, it obeys a test's clock. */
export function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  return within(ms, new Promise<never>(() => {}), signal).then(() => signal?.throwIfAborted());
}
