import { type ChatModel, createChatModel, type ModelConfig } from '@world/llm';
import { roleModel } from './defaults';
import type { Limits } from './limits';
import type { WorldAddress } from './os-session';

/** What the step agent and the two-party loop both take. */
export interface RunOptions extends Limits {
  /** Default: the model that the `AGENT_*` and `OPENAI_*` variables name. */
  model?: ModelConfig | Pick<ChatModel, 'complete'>;
  /** Default: `WORLD_URL` and `WORLD_INTERFACE_KEY`. */
  world?: Partial<WorldAddress>;
  /** Its name in the OS, which has notes and a workspace for each. Default: the key's own agent. */
  agent?: string;
  /** About how much history the model is sent; past it, old results are trimmed. Default: 24,000. */
  contextTokens?: number;
}

export function modelOf({ model = roleModel('AGENT') }: RunOptions): Pick<ChatModel, 'complete'> {
  return 'complete' in model ? model : createChatModel(model);
}
