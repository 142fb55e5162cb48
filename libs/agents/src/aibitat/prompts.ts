import type { Chat } from './chat-log';
import type { ProviderMessage } from './providers/provider';

export const DEFAULT_AGENT_ROLE = 'You are a helpful assistant.';
export const DEFAULT_CHANNEL_ROLE = 'You chair a group conversation, and decide who speaks.';

/** A chat of two as one of them sees it. */
export function directPrompt(speaker: string, history: Chat[]): ProviderMessage[] {
  return history.map(({ from, content }) => ({ role: from === speaker ? 'assistant' : 'user', content }));
}

export function memberPrompt(speaker: string, channel: string, history: Chat[]): ProviderMessage[] {
  const content = `You are @${speaker} in the channel "${channel}". The conversation so far:

${transcriptOf(history)}

Write your own next message, without your name in front. Do not speak for anyone else.`;
  return [{ role: 'user', content }];
}

export function choicePrompt(
  candidates: { name: string; role: string }[],
  history: Chat[],
): ProviderMessage[] {
  const content = `These roles may speak now:

${candidates.map(({ name, role }) => `@${name}: ${role}`).join('\n')}

The conversation so far:

${transcriptOf(history)}

Choose the next role to speak from the list. Answer with its name and nothing else.`;
  return [{ role: 'user', content }];
}

function transcriptOf(history: Chat[]): string {
  return history.map(({ from, content }) => `@${from}: ${content}`).join('\n\n');
}
