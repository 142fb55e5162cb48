export const DAY_MS = 86_400_000;
/** In characters, for a message, a question, an answer or a reminder. */
export const LONGEST_MESSAGE = 20_000;
export const MESSAGES_KEPT_MS = 30 * DAY_MS;

export function checkLength(text: string): string | undefined {
  if (text.length <= LONGEST_MESSAGE) return undefined;
  return `The text has ${text.length} characters, and the limit is ${LONGEST_MESSAGE}.`;
}
