import type { Message } from '@world/client';
import { head } from '@world/common';
import { CHARACTERS_PER_TOKEN } from './limits';

const KEPT_CHARACTERS = 200;

/** The start of a text that is no longer worth its tokens. */
export function abridge(text: string): string {
  if (text.length <= 2 * KEPT_CHARACTERS) return text;
  const start = head(text, KEPT_CHARACTERS);
  return `${start}… [trimmed ${text.length - start.length} characters]`;
}

/**
 * Fits alternating messages, the first and last of them the user's, into about `tokens`. The oldest results are
 * shortened first, and then the oldest exchanges go. The first message and the last exchange always stay whole.
 */
export function fitContext(messages: readonly Message[], tokens: number, trim = abridge): Message[] {
  const fitted = [...messages];
  let excess = lengthOf(fitted) - tokens * CHARACTERS_PER_TOKEN;
  for (const [index, { role, content }] of messages.slice(0, -1).entries()) {
    if (excess <= 0) break;
    if (index === 0 || role === 'assistant') continue;
    const trimmed = trim(content);
    fitted[index] = { role, content: trimmed };
    excess -= content.length - trimmed.length;
  }
  while (excess > 0 && fitted.length > 3) excess -= lengthOf(fitted.splice(1, 2));
  return fitted;
}

export function lengthOf(messages: readonly Message[]): number {
  return messages.reduce((sum, { content }) => sum + content.length, 0);
}
