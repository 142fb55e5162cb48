export interface Deadline {
  timeoutMs: number;
  /** Makes the error for work that takes too long. */
  late: () => Error;
  signal?: AbortSignal;
}

/** Ends at the deadline or on cancellation, with that as the reason, even if the work cannot be stopped. */
export async function withDeadline<Value>(
  { timeoutMs, late, signal }: Deadline,
  work: (signal: AbortSignal) => Promise<Value>,
): Promise<Value> {
  signal?.throwIfAborted();
  const controller = new AbortController();
  const cancel = () => controller.abort(signal?.reason);
  const timer = setTimeout(() => controller.abort(late()), timeoutMs);
  signal?.addEventListener('abort', cancel);
  try {
    return await new Promise((resolve, reject) => {
      controller.signal.addEventListener('abort', () => reject(controller.signal.reason as Error));
      work(controller.signal).then(resolve, reject);
    });
  } catch (error) {
    // Stops whatever the work had started in parallel.
    controller.abort(error);
    throw error;
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', cancel);
  }
}
