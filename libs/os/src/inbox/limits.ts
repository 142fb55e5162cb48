/** In characters, for a message, a question, an answer or a reminder. */
export const LONGEST_MESSAGE = 20_000;
export const QUESTIONS_KEPT_DAYS = 7;
/**
 * The shortest interval of a watch. A reminder that is set at least this far ahead does not count towards a chain of
 * messages.
 */
export const SHORTEST_INTERVAL_MS = 60_000;
/** How much of a question or of a watched command a message repeats. */
export const ABOUT_CHARACTERS = 100;

export function checkLength(text: string): string | undefined {
  if (text.length <= LONGEST_MESSAGE) return undefined;
  return `The text has ${text.length} characters, and the limit is ${LONGEST_MESSAGE}.`;
}
