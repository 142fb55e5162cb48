import type { Answer } from '../answer';
import type { ChatMessage, Source } from '../chat-model';
import type { OpenAiClient } from '../sdk/openai-client';
import { type Protocol, REASONING_TOKENS, withV1 } from './protocol';

interface Findings {
  results?: Partial<Source>[] | null;
  contents?: Partial<Source>[] | null;
}

type Item =
  | { type: 'message'; content?: { type: string; text?: string; refusal?: string }[] | null }
  | { type: 'function_call'; call_id: string; name: string; arguments: string }
  | ({ type: 'search_results' | 'fetch_url_results' } & Findings);

interface Run {
  status?: string;
  output?: Item[] | null;
  incomplete_details?: { reason?: string } | null;
  usage?: { input_tokens?: number; output_tokens?: number } | null;
  error?: unknown;
}

interface Event extends Findings {
  type: string;
  delta?: string | null;
  text?: string | null;
  item?: Item | null;
  response?: Run | null;
  error?: unknown;
}

const PRESETS = ['fast', 'low', 'medium', 'high', 'xhigh'];
const FINISHED = ['completed', 'incomplete', 'requires_action'];

/** Perplexity's Agent API, which extends OpenAI's Responses. A model may also be a preset, which always searches. */
export const perplexity: Protocol<OpenAiClient, Run, Event> = {
  vendorName: 'Perplexity',
  defaultBaseUrl: 'https://api.perplexity.ai',
  defaultModel: (request) => (request?.webSearch ? 'fast' : 'perplexity/sonar'),
  route: '/agent',
  roots: (path) => [withV1(path)],
  listsModels: false,
  connect: async (endpoint) => (await import('../sdk/openai-client.js')).OpenAiClient.connect(endpoint),

  send(client, { messages, tools = [], maxTokens, webSearch, onText, signal }, { model, temperature }) {
    const isPreset = PRESETS.includes(model);
    const offered = [
      ...(webSearch && !isPreset ? [{ type: 'web_search' }] : []),
      ...tools.map(({ name, description, parameters }) => ({
        type: 'function',
        name,
        description,
        parameters,
      })),
    ];
    const body = {
      [isPreset ? 'preset' : 'model']: model,
      input: messages.flatMap(toItems),
      tools: offered.length > 0 ? offered : undefined,
      max_output_tokens: maxTokens && maxTokens + REASONING_TOKENS,
      temperature,
      stream: onText && true,
    };
    return client.post('/agent', { body, signal }).asResponse();
  },

  readDocument: readRun,

  readEvent(event, answer) {
    switch (event.type) {
      case 'response.output_text.delta':
        answer.addText(event.delta);
        return false;
      case 'response.output_text.done':
        answer.completeText(event.text ?? '');
        return false;
      case 'response.completed':
      case 'response.incomplete':
        readRun({ ...event.response, status: event.response?.status ?? event.type.split('.')[1] }, answer);
        return true;
      case 'response.failed':
      case 'error':
        return answer.fail(event.error ?? event.response?.error ?? event);
      default:
        readFindings(event, answer);
        if (event.item) readItem(event.item, answer);
        return false;
    }
  },
};

function toItems(message: ChatMessage): object[] {
  const { role, content } = message;
  if (role === 'tool') {
    return [{ type: 'function_call_output', call_id: message.toolCallId, output: content }];
  }
  const calls = (role === 'assistant' && message.toolCalls) || [];
  return [
    ...(content ? [{ type: 'message', role, content }] : []),
    ...calls.map((call) => ({
      type: 'function_call',
      call_id: call.id,
      name: call.name,
      arguments: call.arguments,
    })),
  ];
}

function readRun({ status, output, incomplete_details, usage, error }: Run, answer: Answer): void {
  if (error || (status && !FINISHED.includes(status))) answer.fail(error ?? `The run's status is ${status}`);
  if (!status && !output) return;

  const items = output ?? [];
  const parts = items.flatMap((item) => (item.type === 'message' && item.content) || []);
  answer.completeText(parts.map((part) => (part.type === 'output_text' && part.text) || '').join(''));
  answer.refusal = parts.map((part) => part.refusal ?? '').join('');
  for (const item of items) readItem(item, answer);
  answer.inputTokens = usage?.input_tokens ?? 0;
  answer.outputTokens = usage?.output_tokens ?? 0;
  if (status !== 'incomplete') answer.ending = 'complete';
  else answer.ending = incomplete_details?.reason === 'content_filter' ? 'refused' : 'truncated';
}

function readItem(item: Item, answer: Answer): void {
  if (item.type === 'search_results' || item.type === 'fetch_url_results') readFindings(item, answer);
  if (item.type === 'function_call') {
    answer.toolCalls.set(item.call_id, { id: item.call_id, name: item.name, arguments: item.arguments });
  }
}

function readFindings({ results, contents }: Findings, answer: Answer): void {
  for (const source of results ?? contents ?? []) answer.addSource(source);
}
