import type { ChatModel, ChatRequest, ModelConfig, ModelProvider } from './chat-model';
import { anthropic } from './protocols/anthropic';
import { openai } from './protocols/openai';
import { perplexity } from './protocols/perplexity';
import type { Protocol } from './protocols/protocol';
import { SdkChatModel } from './sdk-chat-model';

const PROTOCOLS: Record<ModelProvider, Protocol> = { openai, anthropic, perplexity };

/** Cheap: it loads no SDK and opens nothing. Keep the model: it remembers what it learns about its host. */
export function createChatModel(config: ModelConfig): ChatModel {
  return new SdkChatModel(PROTOCOLS[config.provider], config);
}

/** The name of the model that this configuration asks for. */
export function modelNameOf({ provider, model }: ModelConfig, request?: ChatRequest): string {
  return model ?? PROTOCOLS[provider].defaultModel(request);
}

/** Whether the vendor will add pages from the web to this request. */
export function searchesWeb(config: ModelConfig, request: ChatRequest): boolean {
  return PROTOCOLS[config.provider].searches?.(modelNameOf(config, request), request) ?? false;
}
