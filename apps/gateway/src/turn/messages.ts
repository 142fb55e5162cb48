import type { Message } from '@world/sdk';

export const MODEL = 'world-interface';
/** Under this name, a fenced block of bash is a `shell run`. */
export const SHELL_MODEL = 'world-shell';
/** Under this name, the message is a task for a hosted agent. */
export const AGENT_MODEL = 'world-agent';
export const MODELS = [MODEL, SHELL_MODEL, AGENT_MODEL];

/** The model that answers to a name. Clients may put a provider before it, as in `openai/world-shell`. */
export function modelFor(name: unknown): string {
  const own = typeof name === 'string' && name.slice(name.lastIndexOf('/') + 1);
  return MODELS.find((model) => model === own) ?? MODEL;
}

const ROLES = new Map<unknown, Message['role']>([
  ['system', 'system'],
  ['developer', 'system'],
  ['user', 'user'],
  ['assistant', 'assistant'],
]);

/** A message as clients send it: any role, and content that is a string, parts, null or absent. */
export interface WireMessage {
  role: string;
  content?: string | readonly (string | { text?: unknown } | null)[] | null;
  /** The id of an earlier reply, which stands in place of its content. */
  reference?: unknown;
}

/** What is wrong with a message, if anything. */
export function checkMessage(message: unknown): string | undefined {
  const { role, content } = (message ?? {}) as Partial<Record<keyof WireMessage, unknown>>;
  if (typeof role !== 'string') return 'must be an object with a role';
  const isReadable =
    content === undefined || content === null || typeof content === 'string' || Array.isArray(content);
  return isReadable ? undefined : 'must have content that is a string, a list of parts or null';
}

export function toMessage({ role, content }: WireMessage): Message {
  return {
    role: ROLES.get(role) ?? 'tool',
    content: typeof content === 'string' ? content : textOfParts(content ?? []),
  };
}

function textOfParts(parts: Exclude<WireMessage['content'], string | null | undefined>): string {
  return parts
    .map((part) => (typeof part === 'string' ? part : part?.text))
    .filter((text) => typeof text === 'string')
    .join('\n');
}
