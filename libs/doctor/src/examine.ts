import type { DoctorCheck } from '@world/admin-api';
import { messageOf, withDeadline } from '@world/common';
import type { Settings } from '@world/config';
import type { Check } from '@world/sdk';

export const TIMEOUT_SECONDS = 15;

export type Finding = Omit<Check, 'subject'>;

export const ok = (detail: string): Finding => ({ state: 'ok', detail });
export const off = (detail: string): Finding => ({ state: 'off', detail });
export const failing = (cause: unknown): Finding => ({ state: 'failing', detail: messageOf(cause) });

/** Runs one check with a deadline. A failure becomes a row, so that the other checks still show. */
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

/**
 * Puts warnings about this process's misspelt settings before the rows, and hides secrets, since a vendor or a plugin
 * may echo a key.
 */
export function toReport(settings: Settings, found: readonly DoctorCheck[]): DoctorCheck[] {
  const warnings = settings
    .nearMisses()
    .map((detail): DoctorCheck => ({ subject: 'settings', state: 'warning', detail }));
  return [...warnings, ...found].map((check) => ({
    ...check,
    detail: settings.redactor.hide(check.detail).replace(/\s+/g, ' '),
  }));
}
