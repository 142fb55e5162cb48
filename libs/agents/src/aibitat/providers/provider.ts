export interface ProviderMessage {
  role: 'system' | 'user' | 'assistant' | 'function';
  content: string;
  /** On a `function` message: the function whose result this is. */
  name?: string;
}

export interface FunctionDefinition {
  name: string;
  description: string;
  /** A JSON Schema of the object that the function takes. */
  parameters: Record<string, unknown>;
}

export interface FunctionCall {
  name: string;
  /** The object for the handler, or else the text that the model wrote for it. */
  arguments?: unknown;
  id?: string;
}

export interface Completion {
  result?: string | null;
  cost?: number;
  /** Counts towards `maxTokens`. Default: an estimate. */
  tokens?: number;
  functionCall?: FunctionCall;
  /** Every call, where a model makes several at once. `functionCall` is then the first. */
  functionCalls?: FunctionCall[];
}

export interface CompletionContext {
  signal?: AbortSignal;
  /** The calls that the `function` messages answer, in their order. */
  calls?: readonly FunctionCall[];
}

/** Anything that can stand for a model. */
export interface Completer {
  complete(
    messages: ProviderMessage[],
    functions?: FunctionDefinition[],
    context?: CompletionContext,
  ): Completion | Promise<Completion>;
}

/** A base for providers that wrap a vendor's client. A plain object with `complete` does as well. */
export abstract class Provider<Client = unknown> implements Completer {
  readonly client?: Client;

  constructor(client?: Client) {
    this.client = client;
  }

  abstract complete(
    messages: ProviderMessage[],
    functions?: FunctionDefinition[],
    context?: CompletionContext,
  ): Promise<Completion>;
}
