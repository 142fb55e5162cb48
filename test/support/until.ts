import { setTimeout as sleep } from 'node:timers/promises';

/** Repeats a check until it stops throwing. Only for state in another process that raises no event. */
export async function until(check, timeoutMs = 20_000) {
  const deadline = Date.now() + timeoutMs;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(50);
    }
  }
}
