import { HOUR_MS, MINUTE_MS } from '@world/common';
import type { Definition } from './hosting';

const RETRY_MS = { first: MINUTE_MS, longest: HOUR_MS };
const TASK =
  'Deal with the messages that have come to your inbox, which are shown to you. Then say what you did.';
const BACKGROUND =
  'For background, your usual task follows. Do not carry it out now, unless a message calls for that.';

export function taskForMessages({ task }: Definition): string {
  return task ? `${TASK}\n\n${BACKGROUND}\n${task}` : TASK;
}

/** How long to wait after this many tries in a row have left the messages unread. */
export function retryDelay(tries: number): number {
  return Math.min(RETRY_MS.first * 2 ** (tries - 1), RETRY_MS.longest);
}
