import type { Answer } from '../answer';
import type { ChatMessage } from '../chat-model';
import { bearer, type Protocol, REASONING_TOKENS, withV1 } from './protocol';

type Block =
  | { type: 'text'; text: string }
  | { type: 'tool_use'; id: string; name: string; input: object }
  | { type: 'tool_result'; tool_use_id: string; content: string };

interface Usage {
  input_tokens?: number | null;
  output_tokens?: number | null;
}

interface Message {
  content?: Block[];
  stop_reason?: string | null;
  usage?: Usage;
  error?: unknown;
}

type Event =
  | { type: 'message_start'; message: Message }
  | { type: 'content_block_start'; index: number; content_block: Block }
  | { type: 'content_block_delta'; index: number; delta: { text?: string; partial_json?: string } }
  | { type: 'message_delta'; delta: Pick<Message, 'stop_reason'>; usage?: Usage }
  | { type: 'message_stop' }
  | { type: 'error'; error: unknown };

/** The API requires a cap. */
const DEFAULT_MAX_TOKENS = 8000;
const ENDINGS: Record<string, Answer['ending']> = {
  max_tokens: 'truncated',
  model_context_window_exceeded: 'truncated',
  refusal: 'refused',
};

/** Anthropic's Messages API. */
export const anthropic: Protocol<Message, Event> = {
  vendorName: 'Anthropic',
  defaultBaseUrl: 'https://api.anthropic.com',
  defaultModel: () => 'claude-sonnet-5-6',
  route: '/messages',
  roots: (path) => [withV1(path)],
  listsModels: true,

  headers: ({ apiKey, temperature, workspaceId }) => ({
    // The current version has no `temperature`, not even for the models that take one.
    ...(temperature === undefined
      ? { 'anthropic-version': '2026-10-21', ...bearer(apiKey) }
      : { 'anthropic-version': '2023-06-01', ...(apiKey && { 'x-api-key': apiKey }) }),
    ...(workspaceId && { 'anthropic-workspace-id': workspaceId }),
  }),

  body({ messages, tools, maxTokens = DEFAULT_MAX_TOKENS, onText }, { model, temperature }) {
    const system = messages.filter(({ role }) => role === 'system').map(({ content }) => content);
    return {
      model,
      max_tokens: maxTokens + REASONING_TOKENS,
      system: system.join('\n\n') || undefined,
      messages: toTurns(messages),
      temperature,
      tools: tools?.length
        ? tools.map(({ name, description, parameters }) => ({ name, description, input_schema: parameters }))
        : undefined,
      stream: onText && true,
    };
  },

  readDocument({ content, stop_reason, usage, error }, answer) {
    if (error) answer.fail(error);
    if (!content) return;
    content.forEach((block, index) => readBlock(block, index, answer));
    readUsage(usage, answer);
    answer.ending = ENDINGS[stop_reason ?? ''] ?? 'complete';
  },

  readEvent(event, answer) {
    if (event.type === 'error') answer.fail(event.error);
    if (event.type === 'message_start') readUsage(event.message.usage, answer);
    if (event.type === 'content_block_start') readBlock(event.content_block, event.index, answer);
    if (event.type === 'content_block_delta') {
      answer.addText(event.delta.text);
      const call = answer.toolCalls.get(event.index);
      if (call) call.arguments += event.delta.partial_json ?? '';
    }
    if (event.type === 'message_delta') {
      readUsage(event.usage, answer);
      if (event.delta.stop_reason) answer.ending = ENDINGS[event.delta.stop_reason] ?? 'complete';
    }
    if (event.type === 'message_stop') answer.ending ??= 'complete';
    return event.type === 'message_stop';
  },
};

/** The API refuses empty text and a last turn that is not the user's, and wants one turn's tool results together. */
function toTurns(messages: readonly ChatMessage[]): object[] {
  const turns: { role: string; blocks: Block[] }[] = [];
  for (const message of messages) {
    const role = message.role === 'assistant' ? 'assistant' : 'user';
    const blocks = toBlocks(message);
    const last = turns.at(-1);
    if (last?.role === role) last.blocks.push(...blocks);
    else if (blocks.length > 0) turns.push({ role, blocks });
  }
  if (turns.at(-1)?.role !== 'user') {
    turns.push({ role: 'user', blocks: [{ type: 'text', text: 'Continue.' }] });
  }
  return turns.map(({ role, blocks }) => ({
    role,
    content: blocks.length === 1 && blocks[0]?.type === 'text' ? blocks[0].text : blocks,
  }));
}

function toBlocks(message: ChatMessage): Block[] {
  const { role, content } = message;
  if (role === 'system') return [];
  if (role === 'tool') return [{ type: 'tool_result', tool_use_id: message.toolCallId, content }];
  const blocks: Block[] = content.trim() ? [{ type: 'text', text: content }] : [];
  for (const call of (role === 'assistant' && message.toolCalls) || []) {
    blocks.push({ type: 'tool_use', id: call.id, name: call.name, input: toInput(call.arguments) });
  }
  return blocks;
}

/** A call's input must be an object, even where the model wrote something else. */
function toInput(json: string): object {
  try {
    return json.trimStart().startsWith('{') ? (JSON.parse(json) as object) : {};
  } catch {
    return {};
  }
}

function readBlock(block: Block, index: number, answer: Answer): void {
  if (block.type === 'text') answer.addText(block.text);
  if (block.type !== 'tool_use') return;
  // A streamed call opens with an empty input, and its JSON follows in pieces.
  const json = Object.keys(block.input).length > 0 ? JSON.stringify(block.input) : '';
  answer.toolCalls.set(index, { id: block.id, name: block.name, arguments: json });
}

function readUsage(usage: Usage | undefined, answer: Answer): void {
  answer.inputTokens = usage?.input_tokens ?? answer.inputTokens;
  answer.outputTokens = usage?.output_tokens ?? answer.outputTokens;
}
