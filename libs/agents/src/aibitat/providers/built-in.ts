import { VendorError } from '@world/http';
import {
  type ChatMessage,
  type ChatModel,
  type ChatReply,
  createChatModel,
  type ModelConfig,
  type ModelProvider,
  type ToolCall,
} from '@world/llm';
import { vendorModel } from '../../shared/defaults';
import { APIError, RetryError } from '../errors';
import { withOpeningKept } from './keep-opening';
import {
  type Completion,
  type CompletionContext,
  type FunctionCall,
  type FunctionDefinition,
  Provider,
  type ProviderMessage,
} from './provider';

export interface VendorConfig {
  /** Default: the vendor's variables, such as `OPENAI_API_KEY` and `OPENAI_BASE_URL`. */
  options?: { apiKey?: string; baseURL?: string };
  model?: string;
}

/** The reply in which each call was made. A host wants it back with the call's result. */
const REPLIES = new WeakMap<FunctionCall, ChatReply>();

/** A provider over any vendor's model, with functions sent as tools. */
export class ChatModelProvider extends Provider<ChatModel> {
  declare readonly client: ChatModel;

  private readonly mayDropMessages: boolean;

  constructor(config: ModelConfig) {
    super(createChatModel(config));
    this.mayDropMessages = config.provider === 'openai' && config.baseUrl !== undefined;
  }

  async complete(
    messages: ProviderMessage[],
    functions: FunctionDefinition[] = [],
    { signal, calls = [] }: CompletionContext = {},
  ): Promise<Completion> {
    const tools = functions.length > 0 ? functions : undefined;
    const chat = toChat(this.mayDropMessages ? withOpeningKept(messages) : messages, calls);
    try {
      return toCompletion(await this.client.complete({ messages: chat, tools, signal }));
    } catch (error) {
      throw error instanceof VendorError ? toApiError(error) : error;
    }
  }
}

export class OpenAIProvider extends ChatModelProvider {
  constructor(config?: VendorConfig) {
    super(configFor('openai', config));
  }
}

export class AnthropicProvider extends ChatModelProvider {
  constructor(config?: VendorConfig) {
    super(configFor('anthropic', config));
  }
}

export class PerplexityProvider extends ChatModelProvider {
  constructor(config?: VendorConfig) {
    super(configFor('perplexity', config));
  }
}

function configFor(provider: ModelProvider, { options, model }: VendorConfig = {}): ModelConfig {
  return vendorModel(provider, { apiKey: options?.apiKey, baseUrl: options?.baseURL, model });
}

/** On the wire, results follow the assistant message that asked for them, and one reply's calls stay in one message. */
function toChat(messages: ProviderMessage[], calls: readonly FunctionCall[]): ChatMessage[] {
  const unanswered = [...calls];
  const chat: ChatMessage[] = [];
  let turn: { reply?: ChatReply; toolCalls: ToolCall[] } | undefined;
  for (const [index, { role, content, name = '' }] of messages.entries()) {
    if (role !== 'function') {
      chat.push({ role, content });
      turn = undefined;
      continue;
    }
    const call = unanswered.shift();
    const reply = call && REPLIES.get(call);
    if (!reply || reply !== turn?.reply) {
      turn = { reply, toolCalls: [] };
      const { text = '', original } = reply ?? {};
      chat.push({ role: 'assistant', content: text, toolCalls: turn.toolCalls, original });
    }
    const id = call?.id ?? `call_${index}`;
    const input = JSON.stringify(typeof call?.arguments === 'object' ? call.arguments : {});
    turn.toolCalls.push({ id, name, arguments: input });
    chat.push({ role: 'tool', content, toolCallId: id });
  }
  return chat;
}

function toCompletion(reply: ChatReply): Completion {
  const { text, tokens, toolCalls, truncated } = reply;
  // A call that was cut off may still parse. Left as text, it is refused instead of run.
  const functionCalls = toolCalls.map((call) =>
    truncated && call === toolCalls.at(-1) ? call : { ...call, arguments: parseArguments(call.arguments) },
  );
  for (const call of functionCalls) REPLIES.set(call, reply);
  const [functionCall] = functionCalls;
  return { result: text, tokens, ...(functionCall && { functionCall, functionCalls }) };
}

function parseArguments(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return json;
  }
}

/** Callers expect a `RetryError` for every 429 and 5xx, whatever the body says. */
function toApiError(cause: VendorError): APIError {
  const { transient, fault, status = 0 } = cause;
  const mayPass = transient || fault === 'timeout' || status === 429 || status >= 500;
  if (!mayPass) return new APIError(cause.message, { cause });
  return Object.assign(new RetryError(cause.message, { cause }), { retryAfterMs: cause.retryAfterMs });
}
