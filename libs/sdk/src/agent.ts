/** Who sent a command. */
export interface Agent {
  /** Stable, unique across keys, and safe in a file name. Keep an agent's things under it. */
  id: string;
  /** The name of its key; `default` for `WORLD_INTERFACE_KEY`. */
  account: string;
  /** The name that the client gave it, or `''`. Chosen freely by whoever holds the key. */
  name: string;
}

export interface Message {
  role: 'system' | 'user' | 'assistant' | 'tool';
  content: string;
}
