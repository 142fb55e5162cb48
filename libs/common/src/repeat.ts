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
