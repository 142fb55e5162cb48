import { setImmediate as nextLoop } from 'node:timers/promises';
import type { TurnClient } from './turn-request';

/** Resolves with the value if it comes while the client is still there, and before the deadline. */
export function whileWaiting<T>(
  work: Promise<T>,
  client: TurnClient,
  deadline: number,
): Promise<T | undefined> {
  if (client.gone) return Promise.resolve(undefined);
  return new Promise((resolve, reject) => {
    const end = (value?: T) => {
      clearTimeout(timer);
      stopListening();
      resolve(value);
    };
    const timer = setTimeout(end, deadline - Date.now());
    const stopListening = client.onGone(() => end());
    work.then(end, reject);
  });
}

/**
 * A gateway that wakes from a stall reads a request first, and only then that its client hung up and has sent it
 * elsewhere. The event loop takes a few rounds to say so.
 */
export async function hasLeft(client: TurnClient): Promise<boolean> {
  for (let round = 0; round < 3 && !client.gone; round++) await nextLoop();
  return client.gone;
}
