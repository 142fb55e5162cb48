import type { Agent, CommandInput, Effect, Message, Review } from '@world/sdk';
import type { ContentRef } from './content';
import type { JobRef } from './job';

/** What a key's budgets were charged for one command. */
export interface BudgetCharge {
  patterns: string[];
  at: number;
}

/** The command that started another, and what it lets that one start in turn. */
export interface Parent {
  id: string;
  /** How many scripts stand above the one that it started. */
  depth: number;
  /** Default: `SHELL_MAX_COMMANDS`. */
  allowance?: number;
  /** For each queue whose turn is held above it: the queue of the worker that holds it, where no turn is needed. */
  turns?: Record<string, string>;
}

/** One run of one command: what a job carries. It is stored, so fields may only be added, and only optional ones. */
export interface Invocation {
  id: string;
  /** The canonical line, shortened if it is a long read. */
  line: string;
  agent: Agent;
  environment: string;
  action: string;
  /** If that is not the environment's name. */
  queue?: string;
  input: CommandInput;
  /** The commands of a line with pipes. */
  stages?: (CommandInput & { environment: string; action: string; effect?: Effect })[];
  stdin?: ContentRef;
  /** Holds its `Wording`, if the one here is redacted. */
  unredacted?: ContentRef;
  /** Its whole content is wanted, in `Outcome.content`. */
  piped?: boolean;
  cwd?: string;
  /** Set if another command started it. */
  parent?: Parent;
  /** What the agent wrote, shortened if it is long. */
  typed: string;
  effect: Effect;
  /** As in `CommandSpec`. */
  paid?: boolean;
  history?: readonly Message[];
  verifyWith?: string;
  /** It has a row in the ledger. Only the ledger reads or sets this. */
  claimed: boolean;
  /** What the key's `allow` must still match when it starts. Unset if no scope applies to it. */
  scopeNames?: readonly string[];
  /** It was sent with `jobs start`, or with its flag for that. */
  background?: boolean;
  /** Only the command's `review` is to run. Such a job has no row. */
  isReview?: boolean;
  /** What that gave, before it was held. */
  review?: Review;
  /** An operator has released it. */
  approved?: boolean;
  /** Whom its audit row names: the operator who typed it, or who decided on it since. */
  operator?: string;
  /** To be refunded by whichever process learns that it never ran. */
  charge?: BudgetCharge;
  accountId: string;
  installationId: string;
  createdAt: number;
  /** When the agent stops waiting, so that the outcome has to be kept. */
  waitUntil: number;
}

/** All of an invocation that holds the agent's own words. */
export type Wording = Pick<Invocation, 'line' | 'typed' | 'input' | 'stages'>;

export function refOf({ id, environment, queue = environment }: Invocation): JobRef {
  return { id, queue };
}
