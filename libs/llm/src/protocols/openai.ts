import type OpenAI from 'openai';
import type { Answer } from '../answer';
import type { ChatMessage } from '../chat-model';
import { originalParts } from '../original-turn';
import type { OpenAiClient } from '../sdk/openai-client';
import { type Protocol, type Quirk, withV1 } from './protocol';
import { responses } from './responses';

interface Message {
  content?: string | { type: string; text?: string }[] | null;
  refusal?: string | null;
  reasoning?: unknown;
  reasoning_content?: unknown;
  annotations?: unknown;
  tool_calls?: { index?: number; id?: string; function?: { name?: string; arguments?: string | object } }[];
}

/** A whole completion, or one chunk of a stream. It is looser than the SDK's types, as other hosts are. */
interface Completion {
  choices?: { message?: Message; delta?: Message; finish_reason?: string | null; error?: unknown }[];
  usage?: { prompt_tokens?: number; completion_tokens?: number; total_tokens?: number } | null;
  error?: unknown;
  object?: string;
}

const API = 'chat-completions';
/** OpenAI's reasoning models refuse `max_tokens`, while many other hosts refuse or ignore its successor. */
const TAKES_NEW_CAP_NAME = /^(o\d|gpt-([5-9]|\d\d))/;
const ENDINGS: Record<string, Answer['ending']> = { length: 'truncated', content_filter: 'refused' };
const QUIRKS: [Quirk, RegExp][] = [
  ['no-cap', /max_(completion_)?tokens.*(too large|less than|at most|exceed)|maximum context length/is],
  ['other-cap-name', /max_(completion_)?tokens/],
  ['no-cap', /max_(completion_)?tokens/],
  ['no-stream-options', /stream_options/],
  ['no-original', /^(?=.*\bmessages\b).*(unsupported|unknown|unrecognized|not permitted|not allowed)/is],
  ['no-reasoning', /reasoning_effort/],
  // The models that refuse to go without reasoning take tools only there.
  ['other-api', /v1\/responses|Responses API|reasoning_effort|'none'/],
];

/** Chat Completions, as OpenAI and the many hosts that follow it speak it. */
export const openai: Protocol<OpenAiClient, Completion, Completion> = {
  vendorName: 'OpenAI',
  defaultBaseUrl: 'https://api.openai.com/v1',
  defaultModel: () => 'gpt-6-luna',
  route: '/chat/completions',
  roots: (path) => (path.endsWith('/v1') ? [path] : path ? [path, withV1(path)] : ['/v1', '']),
  listsModels: true,
  otherApi: responses,
  connect: async (endpoint) => (await import('../sdk/openai-client.js')).OpenAiClient.connect(endpoint),

  send(client, { messages, tools, onText, signal }, { model, temperature, cap, quirks }) {
    const takesNewName = TAKES_NEW_CAP_NAME.test(model) !== quirks.has('other-cap-name');
    const body: OpenAI.ChatCompletionCreateParams = {
      model,
      messages: messages.map((message) => toWire(message, quirks)),
      temperature,
      [takesNewName ? 'max_completion_tokens' : 'max_tokens']: cap,
      ...(tools?.length && {
        tools: tools.map(({ name, description, parameters }) => ({
          type: 'function',
          function: { name, description, parameters },
        })),
        reasoning_effort: quirks.has('no-reasoning') ? 'none' : undefined,
      }),
      ...(onText && {
        stream: true,
        stream_options: quirks.has('no-stream-options') ? undefined : { include_usage: true },
      }),
    };
    return client.chat.completions.create(body, { signal }).asResponse();
  },

  quirksIn: (refusal) => QUIRKS.filter(([, sign]) => sign.test(refusal)).map(([quirk]) => quirk),

  readDocument(completion, answer) {
    read(completion, answer);
    if (completion.choices) answer.ending ??= 'complete';
  },

  readEvent(chunk, answer) {
    read(chunk, answer);
    return false;
  },
};

function toWire(message: ChatMessage, quirks: ReadonlySet<Quirk>): OpenAI.ChatCompletionMessageParam {
  const { role, content } = message;
  if (role === 'tool') return { role, content, tool_call_id: message.toolCallId };
  if (role !== 'assistant' || !message.toolCalls?.length) return { role, content };
  const [fields, ...calls] =
    (!quirks.has('no-original') && originalParts<{ id?: string }>(message, API)) || [];
  return {
    role,
    content: content || null,
    ...fields,
    tool_calls: message.toolCalls.map((call) => ({
      ...calls.find(({ id }) => id === call.id),
      id: call.id,
      type: 'function',
      function: { name: call.name, arguments: call.arguments },
    })),
  };
}

function read(completion: Completion, answer: Answer): void {
  const choice = completion.choices?.[0];
  const error = completion.object === 'error' ? completion : (completion.error ?? choice?.error);
  if (error || choice?.finish_reason === 'error') answer.fail(error);

  const { content, refusal, tool_calls: calls, ...others } = choice?.delta ?? choice?.message ?? {};
  const text = Array.isArray(content) ? content.map((part) => part.text ?? '').join('') : content;
  if (others.reasoning || others.reasoning_content) answer.text.noteSeparateReasoning();
  answer.addText(text);
  answer.original?.add(API, 'message', { ...others, content: text || undefined, annotations: undefined });
  answer.refusal += refusal ?? '';
  if (calls) readToolCalls(calls, answer);
  if (choice?.finish_reason) answer.ending = ENDINGS[choice.finish_reason] ?? 'complete';
  if (completion.usage) readUsage(completion.usage, answer);
}

function readUsage(usage: NonNullable<Completion['usage']>, answer: Answer): void {
  answer.inputTokens = usage.prompt_tokens ?? answer.inputTokens;
  // Some hosts count hidden reasoning only in the total.
  const rest = (usage.total_tokens ?? 0) - answer.inputTokens;
  answer.outputTokens = Math.max(usage.completion_tokens ?? answer.outputTokens, rest);
}

function readToolCalls(pieces: NonNullable<Message['tool_calls']>, { toolCalls, original }: Answer): void {
  for (const { index = toolCalls.size, id, function: { name, arguments: input } = {}, ...others } of pieces) {
    const call = toolCalls.get(index) ?? { id: id || `call_${index}`, name: '', arguments: '' };
    call.name ||= name ?? '';
    if (input) call.arguments += typeof input === 'string' ? input : JSON.stringify(input);
    toolCalls.set(index, call);
    original?.add(API, index, { ...others, id: call.id });
  }
}
