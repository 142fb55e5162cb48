import type { Outcome, Usage } from '@world/jobs';
import type { Account } from '../policy';
import type { Conversation } from './conversation';

/** One message to the OS, in whichever wire format it came. */
export interface TurnRequest {
  account: Account;
  agentName: string;
  conversation: Conversation;
  /** The operator who typed it in the agent's place. */
  operator?: string;
  /** With `isRetry`, how a client marks a request that it may have sent before. */
  idempotencyKey?: string;
  isRetry?: boolean;
  /**
   * For a caller that keeps its own record of what it has sent, and sends a message again to learn how it ended. Such a
   * resend shows the outcomes as if for the first time, and goes on with the commands after them. No screen shows notices.
   */
  durable?: { id: string; isResend: boolean };
  /** How long to wait for jobs. Default: `WORLD_WAIT_SECONDS`. */
  waitMs?: number;
  /** When opening widgets show. Default: while there is no assistant turn. */
  opening?: 'never' | 'help';
  dryRun?: boolean;
  /** Only the commands' own output. */
  bare?: boolean;
  /** A fenced block of bash is a `shell run`. */
  scripts?: boolean;
}

/** The other end of a turn. */
export interface TurnClient {
  readonly gone: boolean;
  /** Aborts when it goes. */
  readonly signal: AbortSignal;
  /** Present for a client that wants the screen as it is produced. */
  stream?: {
    /** Called once, first. From here on the turn ends in a screen, not in a refusal. */
    onAccepted(): void;
    onText: (text: string) => void;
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
  /** This outcome is an earlier attempt's; nothing ran now. */
  replayed?: true;
}

export interface TurnResult {
  screen: string;
  commands: CommandReport[];
  /** The job that a command is `pending` on, unless that was started in the background. */
  awaits?: string;
  /** What the commands that have ended spent on models. */
  usage?: Usage;
}
