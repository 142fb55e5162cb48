export type ModelProvider = 'openai' | 'anthropic' | 'perplexity';

export interface ModelConfig {
  provider: ModelProvider;
  /** A local server needs none. */
  apiKey?: string;
  /** Default: the vendor's. */
  baseUrl?: string;
  /** Default: a current model of the vendor. */
  model?: string;
  /** Sent only when set, since many models refuse it. */
  temperature?: number;
  /** How long the host may stay silent. Default: 90 for a streamed call, else 300. */
  timeoutSeconds?: number;
  /** The highest token cap that a call may have, reasoning included. */
  maxTokens?: number;
  /** For an Anthropic key that is not tied to one workspace. */
  workspaceId?: string;
  /** The settings that gave these values, for error messages to name. */
  names?: { apiKey: string; baseUrl: string; model: string; temperature?: string };
}

export interface Tool {
  name: string;
  description: string;
  /** A JSON Schema. */
  parameters: Record<string, unknown>;
}

export interface ToolCall {
  id: string;
  name: string;
  /** JSON as the model wrote it, which may be broken. */
  arguments: string;
}

/** A turn as its host wrote it, with the reasoning and signatures that the host wants back after a tool call. */
export interface OriginalTurn {
  /** The API in whose format the parts are. Any other ignores them. */
  api: string;
  parts: readonly Record<string, unknown>[];
}

export type ChatMessage =
  | { role: 'system' | 'user'; content: string }
  | { role: 'assistant'; content: string; toolCalls?: readonly ToolCall[]; original?: OriginalTurn }
  | { role: 'tool'; content: string; toolCallId: string };

export interface TokenCounts {
  inputTokens: number;
  /** Hidden reasoning included. */
  outputTokens: number;
}

export interface ChatRequest {
  messages: readonly ChatMessage[];
  tools?: readonly Tool[];
  /** The longest visible answer wanted. Room for hidden reasoning is added to it. */
  maxTokens?: number;
  /** The most output that may be paid for, reasoning included. A host that takes no token cap then refuses the call. */
  tokenLimit?: number;
  /** Gets what the call used, estimated where the host does not say, also if it fails. A refused call uses nothing. */
  onUsage?: (counts: TokenCounts) => void;
  /** Lets Perplexity search the web. Other providers ignore it. */
  webSearch?: boolean;
  signal?: AbortSignal;
  /** Makes the call a streamed one, and gets the answer's text as it arrives. */
  onText?: (text: string) => void;
  /** `onText` gets nothing until the reply has ended or broken off. Only then is it certain what was reasoning. */
  buffered?: boolean;
}

export interface Source {
  /** The number by which the answer cites it. A page may be listed under several. */
  id?: number;
  title: string;
  url: string;
}

export interface ChatReply {
  text: string;
  toolCalls: ToolCall[];
  /** Comes with tool calls, and belongs on the assistant message that repeats them. */
  original?: OriginalTurn;
  sources: Source[];
  /** Input and output together; 0 if the vendor did not say. */
  tokens: number;
  /** The answer stopped at the token cap. */
  truncated: boolean;
}

/**
 * A chat model of any vendor. It never retries a failure, and rejects with a `VendorError` or the signal's reason.
 * A refusal and an empty answer are failures.
 */
export interface ChatModel {
  complete(request: ChatRequest): Promise<ChatReply>;
  /** Asks for the host's list of models, which spends nothing. Rejects a bad key or a model listed as retired. */
  probe(signal: AbortSignal): Promise<void>;
}
