import type { ChatMessage, ChatRequest } from './chat-model';

/** English has about four bytes to a token and Chinese about three, so this errs on the high side. */
const BYTES_PER_TOKEN = 3;
/** What a host's chat template may add: once, for each message, and once if there are tools. */
const TEMPLATE_TOKENS = { request: 100, message: 10, tools: 1000 };

const MOST_TOKENS = 1e9;

/** Whether a host has reported a number that can be believed. */
export function isCount(value: unknown): value is number {
  return Number.isInteger(value) && (value as number) > 0 && (value as number) <= MOST_TOKENS;
}

/** For a host that reports no usage. */
export function estimateTokens(text: string): number {
  return Math.max(1, Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN));
}

/** No tokenizer makes more tokens than there are bytes. Some normalise the text first, which can lengthen it. */
export function mostTokensIn(text: string): number {
  return Math.max(Buffer.byteLength(text), Buffer.byteLength(text.normalize('NFKC')));
}

export function mostInputTokens(request: ChatRequest): number {
  const { messages, tools } = request;
  const template = TEMPLATE_TOKENS.request + messages.length * TEMPLATE_TOKENS.message;
  return mostTokensIn(promptOf(request)) + template + (tools?.length ? TEMPLATE_TOKENS.tools : 0);
}

/** All the text that a request sends. */
export function promptOf({ messages, tools }: ChatRequest): string {
  return messages.map(textOf).join('') + (tools?.length ? JSON.stringify(tools, null, 1) : '');
}

function textOf(message: ChatMessage): string {
  if (message.role === 'tool') return message.toolCallId + message.content;
  return message.role === 'assistant' && message.toolCalls ? JSON.stringify(message) : message.content;
}
