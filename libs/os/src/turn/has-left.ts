import { setImmediate as nextLoop } from 'node:timers/promises';
import type { TurnClient } from './turn-request';

/**
 * A gateway that wakes from a stall reads a request first, and only then that its client hung up and has sent it
 * elsewhere. The event loop takes a few rounds to say so.
 */
export async function hasLeft(client: TurnClient): Promise<boolean> {
  for (let round = 0; round < 3 && !client.gone; round++) await nextLoop();
  return client.gone;
}
