import type { CommandReport, TurnRequest } from '@world/os';
import type { Message } from '@world/sdk';
import type { Run } from '../run';

/** A message of a task's conversation. A client may name an earlier run in place of repeating its answer. */
export interface TaskMessage extends Message {
  answerOf?: string;
}

/** A conversation whose last user message is a task. */
export interface TaskRequest extends Pick<
  TurnRequest,
  'account' | 'agentName' | 'conversation' | 'idempotencyKey' | 'isRetry' | 'dryRun'
> {
  /** A program asks, and does not wait. */
  background?: boolean;
  /** The id of the reply that this conversation goes on from. */
  previous?: string;
  /** For the reply to repeat. They are also among the messages. */
  instructions?: string;
}

/** What a client is told of its task at one moment. */
export interface TaskReply {
  /** The answer, or why there is none. */
  text: string;
  commands: CommandReport[];
  /** Unless none was started. */
  run?: Run;
  /** No run was started, though the client wanted one. */
  isRefused?: boolean;
  /** An earlier attempt at the request started the run. */
  replayed?: true;
}

/** The run, if it is this key's. */
export const ownedBy = ({ id }: { id: string }, run?: Run) => (run?.accountId === id ? run : undefined);

export const isRunId = (text: string) => /^run_[0-9a-f]{32}$/.test(text);
