import type { CommandReport } from '@world/admin-api';

export interface Message {
  role: 'user' | 'assistant';
  content: string;
}

export type { CommandReport };

export interface Reply {
  screen: string;
  commands: CommandReport[];
}

export interface TurnOptions {
  /** Default: the key's own agent. */
  agent?: string;
  /** Interpret and validate, but run nothing. */
  dryRun?: boolean;
  /** Only the command's own output, with no frame. */
  bare?: boolean;
  /** When the opening widgets show. Default: `auto`. */
  opening?: 'auto' | 'help' | 'never';
  /** A caller that may send the turn again gives the same key each time, so that it runs at most once. */
  idempotencyKey?: string;
  /** Makes the reply a stream, and gets each piece of the screen. */
  onText?: (text: string) => void;
  signal?: AbortSignal;
}
