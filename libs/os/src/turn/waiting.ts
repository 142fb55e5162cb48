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
