import type { Check } from '@world/sdk';

/** A row of `world doctor`, from a probe that gives nothing where `setUp` has yet to be done. */
export async function checkOf(
  subject: string,
  setUp: string,
  probe?: Promise<string | undefined>,
): Promise<Check> {
  try {
    const detail = await probe;
    return detail ? { subject, state: 'ok', detail } : { subject, state: 'off', detail: setUp };
  } catch (error) {
    return { subject, state: 'failing', detail: (error as Error).message };
  }
}
