export const TIMED_OUT = Symbol('timed out');

/** Settles as the promise does, or resolves with `TIMED_OUT`. The work itself goes on. */
export function within<T>(ms: number, promise: Promise<T>): Promise<T | typeof TIMED_OUT> {
  return new Promise((resolve, reject) => {
    // After a stall of our own, timers fire before the answers that arrived meanwhile are read.
    const timer = setTimeout(() => setImmediate(resolve, TIMED_OUT), ms);
    promise.then(resolve, reject).then(
      () => clearTimeout(timer),
      () => {},
    );
  });
}

/** Runs a task again and again, never two at once, until the function that it returns is called. */
export function repeat(
  everyMs: number,
  task: () => Promise<void>,
  onError: (error: unknown) => void,
): () => void {
  let running = false;
  const timer = setInterval(() => {
    if (running) return;
    running = true;
    void task()
      .catch(onError)
      .finally(() => (running = false));
  }, everyMs).unref();
  return () => clearInterval(timer);
}
