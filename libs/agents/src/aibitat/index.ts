export type { Limits, Stopped, StopReason } from '../shared/limits';
export { AIbitat, AIbitat as default, type AIbitatPlugin } from './aibitat';
export type { Chat, Route } from './chat-log';
export type { AgentConfig, AIbitatConfig, ChannelConfig, ProviderConfig } from './config';
export { APIError, RetryError } from './errors';
export type { FunctionConfig, FunctionContext } from './functions';
export {
  AnthropicProvider,
  OpenAIProvider,
  PerplexityProvider,
  type VendorConfig,
} from './providers/built-in';
export * from './providers/provider';
