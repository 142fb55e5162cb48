import { oneLine } from '@world/common';
import { isLabelInstruction, isLabelRequest } from '@world/interpreter';
import type { Conversation } from '@world/os';

const TITLE = { words: 6, characters: 50 };
const LONGEST_PROMPT = 4000;
const LONGEST_SUMMARY = 2000;
/** What the user first said, where the request quotes the conversation. */
const QUOTED = /^\W{0,6}(?:user|human)\W{0,2}[:\]>]+\s*(\S.*)|^```\n(\S.*)/im;

/**
 * Answers a chat client's own request for a title, tags or suggestions, with no model. It gives nothing for a task.
 * Such a request quotes the conversation, so a run might carry out the last task again.
 */
export function labelReplyTo({ command, messages }: Conversation): string | undefined {
  const instruction = messages.find(({ role, content }) => role === 'system' && isLabelInstruction(content));
  const request = (isLabelRequest(command) ? command : instruction?.content)?.slice(0, LONGEST_PROMPT);
  if (request === undefined) return undefined;

  const said = messages.filter(({ role, content }) => role !== 'system' && content && content !== request);
  if (/future context|上下文/.test(request)) {
    const lines = said
      .slice(-10)
      .map(({ role, content }) => `${role}: ${oneLine(content, LONGEST_SUMMARY / 10)}`);
    return lines.join('\n');
  }
  const quoted = QUOTED.exec(command)?.slice(1).find(Boolean);
  const first = said.find(({ role, content }) => role === 'user' && !isLabelRequest(content))?.content;
  const words = oneLine(quoted ?? first ?? 'New chat', TITLE.characters).split(' ');
  const title = words.slice(0, TITLE.words).join(' ');

  const own = request.split(QUOTED)[0]!;
  const values = { title, tags: ['General'], follow_ups: [], queries: [], prompt: title, text: '' };
  const field = Object.entries(values).find(([name]) => own.includes(`"${name}"`));
  return field ? JSON.stringify(Object.fromEntries([field])) : title;
}
