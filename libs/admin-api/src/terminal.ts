/** One entry of `world.commands`. */
export interface CommandReport {
  environment: string;
  action: string;
  text: string;
  flags: Readonly<Record<string, string>>;
  /** The command was a guess at what the message meant. */
  corrected: boolean;
  status: 'ok' | 'error' | 'denied' | 'pending' | 'unknown' | 'skipped' | 'planned';
  job?: string;
  /** This outcome is an earlier attempt's; nothing ran now. */
  replayed?: true;
}

/** `POST /admin/terminal`. The last message is the command. Closing the connection cancels it. */
export interface TerminalRequest {
  key: string;
  /** Default: the key's own agent. */
  agent?: string;
  messages: { role: 'user' | 'assistant'; content: string }[];
}

export interface TerminalReply {
  screen: string;
  commands: CommandReport[];
}
