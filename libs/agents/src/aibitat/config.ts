import type { ModelProvider } from '@world/llm';
import type { Limits } from '../shared/limits';
import type { Chat } from './chat-log';
import type { Completer } from './providers/provider';

export type Interrupt = 'NEVER' | 'ALWAYS';

export interface ProviderConfig {
  /** Default: the AIbitat's, else the model that the `AGENT_*` and `OPENAI_*` variables name. */
  provider?: ModelProvider | Completer;
  /** For a provider that is given by name. */
  model?: string;
}

export interface AIbitatConfig extends ProviderConfig, Limits {
  /** An earlier conversation to go on from. */
  chats?: readonly (Omit<Chat, 'content'> & { content?: string })[];
  /** For agents that do not say. Default: `NEVER`. */
  interrupt?: Interrupt;
  /** The messages between two agents at which their chat ends. Default: 100. */
  maxRounds?: number;
  /** The function calls that an agent may make for one reply. Default: 10. */
  maxFunctionCalls?: number;
}

export interface AgentConfig extends ProviderConfig {
  /** The agent's system prompt. */
  role?: string;
  /** `ALWAYS` pauses the chat whenever it is this agent's turn, so that a person can speak for it. */
  interrupt?: Interrupt;
  /** The names of the functions that it may call. */
  functions?: readonly string[];
}

export interface ChannelConfig extends ProviderConfig {
  /** The system prompt of the model that chooses who speaks next. */
  role?: string;
  /** The messages from members at which the chat ends. Default: 10. */
  maxRounds?: number;
}
