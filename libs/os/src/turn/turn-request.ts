import type { Outcome } from '@world/jobs';
import type { Message } from '@world/sdk';
import type { Account } from '../accounts/account';
import type { ResendMarks } from '../ledger/attempt';

/** One message to the OS, in whichever wire format it came. */
export interface TurnRequest extends ResendMarks {
  account: Account;
  agentName: string;
  /** The conversation. Its last user message is the command. */
  messages: readonly Message[];
  /** When opening widgets show. Default: while there is no assistant turn. */
  opening?: 'never' | 'help';
  dryRun?: boolean;
  /** Only the commands' own output. */
  bare?: boolean;
}

/** The other end of a turn. */
export interface TurnClient {
  readonly gone: boolean;
  /** Gives the function that stops listening. */
  onGone(listener: () => void): () => void;
  /** Present for a client that wants the screen as it is produced. */
  stream?: {
    /** Called once, first. From here on the turn ends in a screen, not in a refusal. */
    onAccepted(): void;
    onText(text: string): void;
  };
}

export type CommandStatus = Outcome['status'] | 'pending' | 'skipped' | 'planned';

/** One entry of the `world` field. */
export interface CommandReport {
  environment: string;
  action: string;
  text: string;
  flags: Readonly<Record<string, string>>;
  corrected: boolean;
  status: CommandStatus;
  job?: string;
}

export interface TurnResult {
  screen: string;
  commands: CommandReport[];
}
