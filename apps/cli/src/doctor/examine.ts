import { messageOf, withDeadline } from '@world/common';
import type { Check } from '@world/sdk';

export const TIMEOUT_SECONDS = 15;

/** A `warning` does not change the exit code. */
export type Row = Omit<Check, 'state'> & { state: Check['state'] | 'warning' };
export type Finding = Omit<Check, 'subject'>;

export const ok = (detail: string): Finding => ({ state: 'ok', detail });
export const off = (detail: string): Finding => ({ state: 'off', detail });
export const failing = (cause: unknown): Finding => ({ state: 'failing', detail: messageOf(cause) });

/** Runs one look with a deadline. Whatever goes wrong becomes a row, so the others still show. */
export async function examine(
  subject: string,
  look: (signal: AbortSignal) => Finding | Check[] | Promise<Finding | Check[]>,
): Promise<Check[]> {
  const late = () =>
    new Error(`No answer within ${TIMEOUT_SECONDS} s. Check its address, and that it is running.`);
  try {
    const found = await withDeadline({ timeoutMs: TIMEOUT_SECONDS * 1000, late }, ({ signal }) =>
      look(signal),
    );
    return Array.isArray(found) ? found : [{ subject, ...found }];
  } catch (error) {
    return [{ subject, ...failing(error) }];
  }
}
